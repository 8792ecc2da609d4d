#include "gc/sizing_policy.h"

#include <gtest/gtest.h>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

size_t young_after_pauses(const HeapSizes& sizes, int64_t percent_of_time, int pauses = 1,
                          size_t promoted = 0, int64_t nanos_per_percent = 100'000'000) {
  mutable_flags() = {};
  const auto generations = Generations::reserve(sizes);
  SizingPolicy policy(*generations, sizes);
  for (int i = 0; i < pauses; ++i) {
    policy.after_young_collection({generations->eden().capacity(), promoted,
                                   nanos_per_percent * (100 - percent_of_time),
                                   nanos_per_percent * percent_of_time});
  }
  EXPECT_LE(generations->capacity(), sizes.max);
  return generations->young_capacity();
}

TEST(SizingPolicy, TheYoungGenerationGrowsWithItsShareOfTheTime) {
  const HeapSizes sizes{300 * MiB, 300 * MiB, 10 * MiB, 100 * MiB};
  EXPECT_EQ(young_after_pauses(sizes, 1), 10 * MiB);
  EXPECT_EQ(young_after_pauses(sizes, 5), 20 * MiB);
  EXPECT_EQ(young_after_pauses(sizes, 50), 40 * MiB);
  EXPECT_EQ(young_after_pauses({300 * MiB, 300 * MiB, 10 * MiB, 10 * MiB}, 50), 10 * MiB);
}

TEST(SizingPolicy, TheYoungGenerationGrowsOnlyOncePausesHavePaidForTheMemory) {
  const HeapSizes sizes{300 * MiB, 300 * MiB, 10 * MiB, 100 * MiB};
  constexpr int64_t kForPausesOfFiveMillis = 100'000;
  EXPECT_EQ(young_after_pauses(sizes, 50, 2, 0, kForPausesOfFiveMillis), 10 * MiB);
  EXPECT_EQ(young_after_pauses(sizes, 50, 3, 0, kForPausesOfFiveMillis), 20 * MiB);
}

TEST(SizingPolicy, TheYoungGenerationStaysInProportionToWhatSurvives) {
  const HeapSizes sizes{256 * MiB, 3 * GiB, 100 * MiB, 1 * GiB};
  EXPECT_EQ(young_after_pauses(sizes, 50, 10), 128 * MiB);
  EXPECT_EQ(young_after_pauses(sizes, 50, 10, 200 * MiB), 300 * MiB);
  EXPECT_EQ(young_after_pauses({1536 * MiB, 3 * GiB, 100 * MiB, 1 * GiB}, 50, 10), 512 * MiB);
}

TEST(SizingPolicy, LiveDataFillsNearlyAllOfTheHeapInFewCollections) {
  TestHeap heap({"InitialHeapSize=2m", "MaxHeapSize=16m"});
  const Handle<Object> list = heap.root(nullptr);
  for (int round = 1; round <= 2; ++round) {
    int64_t count = 0;
    while (heap.prepend(list, count)) ++count;
    EXPECT_TRUE(counts_down(list.raw(), count));
    EXPECT_GT(count * 24, 16 * MiB * 97 / 100);
    EXPECT_LT(heap.count(Collection::kFull), 12U * round);
    const HeapUsage usage = heap->usage();
    EXPECT_LE(usage.eden.committed + usage.survivor.committed + usage.old.committed, 16 * MiB);
    *list.cell() = HeapRef::kNull;
  }
}

TEST(SizingPolicy, OneArrayMayTakeNearlyAllOfTheHeap) {
  TestHeap heap({"InitialHeapSize=2m", "MaxHeapSize=16m"});
  EXPECT_EQ(heap.new_bytes(16 * MiB), nullptr);
  EXPECT_NE(heap.new_bytes(15 * MiB), nullptr);
  EXPECT_NE(heap.new_bytes(15 * MiB), nullptr);
}

TEST(SizingPolicy, TheOldGenerationShrinksWhenItsDataDies) {
  TestHeap heap({"InitialHeapSize=4m", "MaxHeapSize=64m", "MaxNewSize=2m"});
  heap.new_bytes(40 * MiB);
  EXPECT_GE(heap->usage().old.committed, 40 * MiB);
  heap.collect(Collection::kFull);
  EXPECT_EQ(heap->usage().old.committed, 2 * MiB);
}

TEST(SizingPolicy, TheLargestHeapCanBeReserved) {
  TestHeap heap({"MaxHeapSize=32g", "InitialHeapSize=64m", "+VerifyHeap"});
  const Handle<Object> node = heap.root(heap.new_node(3));
  heap.collect(Collection::kYoung);
  heap.collect(Collection::kFull);
  EXPECT_EQ(value_of(node.raw()), 3);
}

}  // namespace
}  // namespace cortado
