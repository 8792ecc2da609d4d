#include "object/method_area.h"

#include <gtest/gtest.h>

#include <sys/mman.h>
#include <cstring>

#include "support/os.h"
#include "tests/object/test_classes.h"

namespace cortado {
namespace {

TEST(MethodArea, LiesBelowTwoGiB) {
  const WithMethodArea area;
  EXPECT_EQ(code_cache_range().size(), 4 * MiB);
  EXPECT_LT(reinterpret_cast<uintptr_t>(&code_cache_range().back()), 2 * GiB);
  EXPECT_LT(metaspace_range().data(), code_cache_range().data());
}

TEST(MethodArea, ReusesReturnedChunksZeroed) {
  const WithMethodArea area;
  const size_t before = metaspace_committed();
  auto* chunk = static_cast<char*>(metaspace().take(8 * MiB));
  EXPECT_EQ(metaspace_committed(), before + 8 * MiB);
  std::memset(chunk, 1, 8 * MiB);
  metaspace().give_back(chunk, 8 * MiB);
  EXPECT_EQ(metaspace_committed(), before);

  EXPECT_EQ(metaspace().take(4 * MiB), chunk);
  EXPECT_EQ(metaspace().take(4 * MiB), chunk + 4 * MiB);
  EXPECT_EQ(std::string_view(chunk, 8 * MiB).find('\1'), std::string_view::npos);
}

TEST(MethodArea, RefusesMoreThanItHas) {
  const WithMethodArea area;
  EXPECT_EQ(metaspace().take(2 * GiB), nullptr);
}

[[noreturn]] void reserve_around_an_obstacle() {
  const bool blocked = reserve_memory_at(reinterpret_cast<void*>(900 * MiB), MiB) != nullptr;
  const bool refuses_too_much = !reserve_method_area(2 * GiB);
  std::_Exit(blocked && refuses_too_much && reserve_method_area(240 * MiB) ? 0 : 1);
}

TEST(MethodAreaDeathTest, FindsRoomWhenThePreferredRangeIsTaken) {
  // This style starts a new process, in which nothing is reserved yet.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(reserve_around_an_obstacle(), testing::ExitedWithCode(0), "");
}

TEST(MethodArea, MergesReturnedChunksAndReturnsTheirPages) {
  const WithMethodArea area;
  constexpr size_t kSize = 16 * MiB;
  auto* first = static_cast<char*>(metaspace().take(kSize));
  void* second = metaspace().take(kSize);
  metaspace().give_back(first, kSize);
  metaspace().give_back(second, kSize);
  return_free_metaspace();

  unsigned char is_resident = 1;
  ASSERT_EQ(mincore(align_up(first + kSize, page_size()), page_size(), &is_resident), 0);
  EXPECT_EQ(is_resident & 1, 0);
  EXPECT_EQ(metaspace().take(2 * kSize), first);
}

}  // namespace
}  // namespace cortado
