#include "support/arena.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <thread>

namespace cortado {
namespace {

// Fills random blocks with `mark`; true if each came aligned and zeroed, and none was overwritten.
bool blocks_stay_apart(Arena& arena, uint8_t mark) {
  std::mt19937 random(mark);
  std::vector<std::span<uint8_t>> blocks;
  for (int i = 0; i < 3000; ++i) {
    const size_t size = 1 + random() % (i % 500 == 0 ? 50000 : 60);
    const size_t alignment = size_t{1} << random() % 7;
    const std::span block(static_cast<uint8_t*>(arena.allocate(size, alignment)), size);
    if (!is_aligned(block.data(), alignment) || std::ranges::count(block, 0) != std::ssize(block))
      return false;
    std::ranges::fill(block, mark);
    blocks.push_back(block);
  }
  return std::ranges::all_of(
      blocks, [&](auto block) { return std::ranges::count(block, mark) == std::ssize(block); });
}

TEST(Arena, BlocksAreAlignedZeroedAndDisjoint) {
  // The second arena gets the memory that the first one dirtied.
  for (int round = 0; round < 2; ++round) {
    Arena arena;
    EXPECT_TRUE(blocks_stay_apart(arena, 1));
  }
}

TEST(Arena, ASharedArenaServesManyThreads) {
  Arena arena(Arena::Sharing::kShared);
  std::vector<std::jthread> threads;
  for (uint8_t mark = 1; mark <= 4; ++mark)
    threads.emplace_back([&, mark] { EXPECT_TRUE(blocks_stay_apart(arena, mark)); });
}

TEST(Arena, StartsSmallAndCountsWhatItHolds) {
  Arena arena;
  EXPECT_EQ(arena.committed(), 0U);
  arena.allocate(100);
  EXPECT_EQ(arena.used(), 100U);
  EXPECT_LE(arena.committed(), 4 * KiB);
  arena.allocate(3 * MiB);
  EXPECT_GE(arena.committed(), arena.used());
  EXPECT_LE(arena.committed(), 3 * MiB + 8 * KiB);
}

TEST(Arena, ConstructsAndCopies) {
  struct Defaulted {
    int value = 7;
  };
  Arena arena;
  EXPECT_EQ(arena.make_array<Defaulted>(3)[2].value, 7);
  EXPECT_EQ(arena.make<Defaulted>(Defaulted{9})->value, 9);
  const std::vector<int> numbers = {1, 2, 3};
  const std::span<int> copy = arena.copy<int>(numbers);
  EXPECT_NE(copy.data(), numbers.data());
  EXPECT_TRUE(std::ranges::equal(copy, numbers));
}

}  // namespace
}  // namespace cortado
