#include "runtime/monitoring/memory_pools.h"

#include "runtime/heap/allocation.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using MemoryPools = VmTest;

TEST_F(MemoryPools, APauseRecordsWhatItFreed) {
  must(new_primitive_array(thread, BasicType::kByte, 1000));
  const size_t eden = usage_of(Pool::kEden).used;
  collect_fully(thread);

  const PauseRecord pause = recent_pause(pause_count() - 1).value_or(PauseRecord{});
  EXPECT_EQ(pause.summary.cause, "System.gc()");
  EXPECT_EQ(pause.summary.count, heap().totals(Collection::kFull).count);
  EXPECT_GE(pause.before[static_cast<size_t>(Pool::kEden)].used, eden);
  EXPECT_EQ(usage_after_collection(Pool::kEden).used, 0U);
  EXPECT_GE(peak_usage_of(Pool::kEden).used, eden);
  EXPECT_FALSE(recent_pause(pause_count()).has_value());
}

}  // namespace
}  // namespace cortado
