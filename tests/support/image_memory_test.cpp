#include "support/image_memory.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "support/check.h"

namespace cortado {
namespace {

SAVED_IN_IMAGE int marked = 1;
constinit int unmarked = 1;

bool holds(std::span<std::byte> range, const void* address) {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(range.data()) < range.size();
}

TEST(ImageMemory, SavesOnlyMarkedGlobals) {
  EXPECT_TRUE(holds(saved_globals(), &marked));
  EXPECT_FALSE(holds(saved_globals(), &unmarked));
}

TEST(ImageMemory, MakesALastingObjectOnce) {
  static Lasting<std::string> text;
  text->assign("kept");
  EXPECT_EQ(*text, "kept");
}

TEST(ImageMemory, SavesNoObjectUntilAsked) {
  auto* memory = static_cast<char*>(allocate_object_memory(40, Contents::kZero));
  EXPECT_EQ(std::count(memory, memory + 40, 0), 40);
  EXPECT_TRUE(saved_objects().empty());
  free_object_memory(memory);
}

[[noreturn]] void save_objects_and_exit() {
  void* earlier = allocate_object_memory(40, Contents::kAny);
  CHECK(start_saving_objects());
  CHECK(!start_saving_objects());
  auto* first = static_cast<char*>(allocate_object_memory(40, Contents::kAny));
  auto* second = static_cast<char*>(allocate_object_memory(1, Contents::kAny));
  CHECK(holds(saved_objects(), first) && holds(saved_objects(), second) && !holds(saved_objects(), earlier));
  CHECK(second >= first + 40 && reinterpret_cast<uintptr_t>(second) % alignof(std::max_align_t) == 0);
  std::memset(first, 'x', 40);
  free_object_memory(first);
  free_object_memory(earlier);
  CHECK(allocate_object_memory(40, Contents::kZero) == first);
  CHECK(std::count(first, first + 40, 0) == 40);
  CHECK(allocate_object_memory(kImageObjectsLimit, Contents::kAny) == nullptr);
  std::_Exit(0);
}

// In a child process, because saving never ends.
TEST(ImageMemoryDeathTest, SavesLaterObjectsAndWipesAndReusesFreedOnes) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "The sanitizers keep these addresses for themselves.";
#endif
  EXPECT_EXIT(save_objects_and_exit(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace cortado
