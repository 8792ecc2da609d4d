#include <gtest/gtest.h>

#include "gc/heap_sizes.h"
#include "support/cgroup.h"
#include "support/os.h"
#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

TEST(ContainerDefaults, TheHeapFollowsTheLimitOfTheControlGroup) {
  const ScratchFolder root;
  root.write("pod/memory.max", std::to_string(512 * MiB));
  const CgroupLimits limits = read_cgroup_limits(root.write("membership", "0::/pod\n"), root.path());
  std::string error;
  EXPECT_EQ(choose_heap_sizes({}, physical_memory(limits), error).value_or(HeapSizes{}).max, 128 * MiB);
}

}  // namespace
}  // namespace cortado
