#include <gtest/gtest.h>
#include <sys/mman.h>

#include <random>

#include "gc/copy_buffer.h"
#include "gc/generations.h"
#include "gc/object_slots.h"
#include "gc/pretenuring.h"
#include "gc/slot_filter.h"
#include "gc/streaming_copy.h"
#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

size_t resident_bytes(std::byte* start, size_t size) {
  std::vector<unsigned char> pages(size / page_size());
  CHECK(mincore(start, size, pages.data()) == 0);
  return std::ranges::count(pages, 1) * page_size();
}

TEST(SlotFilter, AgreesWithAComparisonOfEachSlot) {
  std::mt19937 random(1);
  for (const uint32_t floor : {1U, 1000U, 0x8000'0000U, 0xffff'fffeU}) {
    std::array<HeapRef, 101> slots{};
    std::vector<HeapRef*> expected;
    for (HeapRef& slot : slots) {
      slot = static_cast<HeapRef>(random() % 2 == 0 ? random() : floor - 1 + random() % 3);
      if (slot >= HeapRef{floor}) expected.push_back(&slot);
    }
    std::vector<HeapRef*> found;
    for (std::span<HeapRef> rest = slots; !rest.empty();) {
      rest = rest.subspan(
          for_slots_at_least(rest, HeapRef{floor}, 3, [&](HeapRef* slot) { found.push_back(slot); }));
    }
    EXPECT_EQ(found, expected);
  }
}

TEST(StreamingCopy, WritesExactlyTheRangeAtAnyAlignment) {
  std::array<std::byte, 300> source{};
  for (size_t i = 0; i < source.size(); ++i) source[i] = static_cast<std::byte>(i | 1);
  for (size_t offset = 0; offset < 64; offset += 4) {
    for (const size_t size : {0, 7, 64, 200}) {
      std::array<std::byte, 300> copied{};
      std::array<std::byte, 300> expected{};
      copy_past_cache(&copied[offset], &source[8], size);
      std::copy_n(&source[8], size, &expected[offset]);
      ASSERT_EQ(copied, expected);
    }
  }
}

TEST(CopyBuffer, WhatIsLeftGoesBackToTheSpaceOrBecomesAGap) {
  mutable_flags() = {};
  const auto generations = Generations::reserve({8 * MiB, 8 * MiB, MiB, MiB});
  Space& old = generations->old();
  CopyBuffer low;
  CopyBuffer high;
  low.open(old, &generations->object_starts());
  high.open(old, &generations->object_starts());
  std::byte* first = low.allocate(24);
  std::byte* second = high.allocate(40);
  high.undo(high.allocate(16), 16);
  low.retire();
  high.retire();
  EXPECT_EQ(header_of(object_at(first + 24)), Gap::header(second - first - 24));
  EXPECT_EQ(generations->object_starts().covering(first + kCardSize), first + 24);
  EXPECT_EQ(old.top(), second + 40);
}

TEST(Pretenuring, IsOnWhileFullCollectionsAreCheaperAndIsTriedOffAgain) {
  Pretenuring pretenuring;
  pretenuring.after_young_collection(2e6, 100 * MiB);
  EXPECT_FALSE(pretenuring.is_on());
  pretenuring.after_full_collection(50e6, 400 * MiB);
  EXPECT_FALSE(pretenuring.is_on());
  pretenuring.after_full_collection(2e6, 400 * MiB);
  EXPECT_TRUE(pretenuring.is_on());
  for (int i = 0; i < 100; ++i) pretenuring.after_full_collection(2e6, 400 * MiB);
  EXPECT_FALSE(pretenuring.is_on());
}

TEST(PreToucher, MakesOldResidentBeforeTheFirstCollectionOnlyIfTheInitialSizeIsSet) {
  for (const bool is_set : {true, false}) {
    TestHeap heap({"MaxHeapSize=64m", "NewSize=10m", is_set ? "InitialHeapSize=64m" : "InitialHeapSize=0"});
    for (int i = 0; i < 7900; ++i) heap.new_bytes(1000);
    ASSERT_EQ(heap.count(Collection::kYoung), 0U);
    EXPECT_EQ(resident_bytes(heap_base + kHugePageSize, 8 * MiB) >= 4 * MiB, is_set);
  }
}

TEST(SizingPolicy, PagesGoBackToTheSystemWhenMostOfTheLiveDataDies) {
  TestHeap heap({"MaxRAM=16g", "MaxHeapSize=512m"});
  const auto array = heap.root(heap.new_bytes(130 * MiB)).as<ByteArray>();
  std::byte* inside = align_up(address_of(array.raw()) + 1, kHugePageSize);
  std::fill_n(inside, 4 * MiB, std::byte{1});
  heap.collect(Collection::kFull);
  ASSERT_EQ(resident_bytes(inside, 4 * MiB), 4 * MiB);
  *array.cell() = HeapRef::kNull;
  heap.collect(Collection::kFull);
  EXPECT_EQ(resident_bytes(inside, 4 * MiB), 0U);
}

TEST(Compactor, GivesUpEdenAsOldOutgrowsItsShare) {
  TestHeap heap({"MaxHeapSize=16m", "NewSize=10m", "MaxNewSize=10m", "-UseTransparentHugePages"});
  const Handle<Object> list = heap.root(nullptr);
  for (int i = 0; i < 270'000; ++i) heap.prepend(list, i);
  std::byte* eden = align_down(address_of(list.raw()) - 269'999 * 24, kHugePageSize);
  ASSERT_GE(resident_bytes(eden, 8 * MiB), 6 * MiB);
  heap.collect(Collection::kFull);
  EXPECT_LE(resident_bytes(eden, 8 * MiB), page_size());
  EXPECT_TRUE(counts_down(list.raw(), 270'000));
}

}  // namespace
}  // namespace cortado
