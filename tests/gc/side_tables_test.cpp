#include <gtest/gtest.h>

#include <random>

#include "gc/card_table.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/mark_cache.h"
#include "object/value.h"

namespace cortado {
namespace {

class CardTableTest : public testing::Test {
 protected:
  std::byte* card(size_t index) { return generations_->old().start() + index * kCardSize; }
  void store_under(size_t index) { store_value(card(index) + 8, BasicType::kReference, HeapRef::kNull); }
  ObjectStarts& starts() { return generations_->object_starts(); }

 private:
  std::unique_ptr<Generations> generations_ = Generations::reserve({8 * MiB, 8 * MiB, MiB, MiB});
};

TEST_F(CardTableTest, RunsAreTakenInOrderAndCleanedExceptAPartialCard) {
  for (const size_t index : {3, 4, 100}) store_under(index);
  std::span<std::byte> range(card(0), card(100) + 40);

  const std::span<std::byte> first = take_dirty_run(range);
  EXPECT_EQ(first.data(), card(3));
  EXPECT_EQ(first.size(), 2 * kCardSize);
  EXPECT_EQ(*card_of(card(4)), CardLayout::kClean);

  const std::span<std::byte> last = take_dirty_run(range);
  EXPECT_EQ(last.data(), card(100));
  EXPECT_EQ(last.size(), 40U);
  EXPECT_EQ(*card_of(card(100)), CardLayout::kDirty);
  EXPECT_TRUE(take_dirty_run(range).empty());
}

TEST_F(CardTableTest, AnObjectCoversTheCardsWhoseFirstByteItHolds) {
  starts().record(card(2), 16);
  starts().record(card(0), 16);
  starts().record(card(0) + 16, 2 * kCardSize - 16);
  EXPECT_EQ(starts().covering(card(0)), card(0));
  EXPECT_EQ(starts().covering(card(1)), card(0) + 16);
  EXPECT_EQ(starts().covering(card(2)), card(2));
}

TEST(MarkBitmap, FindsExactlyTheRangesThatWereMarked) {
  constexpr size_t kWords = 100'000;
  MarkBitmap bitmap(2 * kWords * kObjectAlignment);
  std::minstd_rand random(1);
  for (size_t end = 0; end < kWords;) {
    const size_t first = end + 1 + random() % 150;
    const size_t count = 1 + random() % 200;
    bitmap.mark(first, count);
    ASSERT_EQ(bitmap.next_marked(end, 2 * kWords), first);
    ASSERT_EQ(bitmap.next_marked(end, first - 1), first - 1);
    end = bitmap.next_unmarked(first, 2 * kWords);
    ASSERT_EQ(end, first + count);
  }
}

TEST(MarkCache, EachObjectIsNewOnceAndAllReachTheBitmap) {
  constexpr size_t kWords = 50'000;
  MarkBitmap bitmap(MiB);
  MarkCache cache(bitmap);
  for (size_t word = 0; word < kWords; word += 4) {
    ASSERT_TRUE(cache.mark(word, 3));
    ASSERT_FALSE(cache.mark(word, 3));
  }
  cache.flush();
  for (size_t word = 0; word < kWords; ++word) ASSERT_EQ(bitmap.is_marked(word), word % 4 != 3);
}

TEST(MarkBitmap, CountsWordsWithinABlock) {
  MarkBitmap bitmap(MiB);
  bitmap.mark(60, 10);
  bitmap.mark(100, 3);
  EXPECT_EQ(bitmap.count_in_block(0), 4U);
  EXPECT_EQ(bitmap.count_in_block_below(64), 0U);
  EXPECT_EQ(bitmap.count_in_block_below(101), 7U);
}

}  // namespace
}  // namespace cortado
