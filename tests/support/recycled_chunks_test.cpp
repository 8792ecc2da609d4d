#include "support/recycled_chunks.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace cortado {
namespace {

TEST(RecycledChunks, HandsTheSameMemoryToTheNextArenaZeroed) {
  RecycledChunks chunks(1 * MiB);
  const int* earlier = nullptr;
  for (int round = 0; round < 2; ++round) {
    Arena arena(Arena::Sharing::kPrivate, &chunks);
    const std::span<int> numbers = arena.make_array<int>(100);
    EXPECT_EQ(std::ranges::count(numbers, 0), 100);
    EXPECT_TRUE(earlier == nullptr || earlier == numbers.data());
    std::ranges::fill(numbers, 7);
    earlier = numbers.data();
  }
}

}  // namespace
}  // namespace cortado
