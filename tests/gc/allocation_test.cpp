#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

TEST(Allocation, MemoryIsZeroAlsoWhenReused) {
  TestHeap heap({"MaxHeapSize=4m"});
  for (int i = 0; i < 400; ++i) {
    const int32_t length = std::array{10, 3000, 70'000, 900'000}[i % 4];
    const std::span<int8_t> bytes = heap.new_bytes(length)->elements();
    ASSERT_EQ(std::memchr(bytes.data(), 1, bytes.size()), nullptr) << i;
    std::memset(bytes.data(), 1, bytes.size());
  }
  EXPECT_GT(heap.count(Collection::kFull), 0U);
}

TEST(Allocation, AWalkOfTheHeapStepsOverUnusedBuffers) {
  TestHeap heap({"MaxHeapSize=64m"});
  heap.root(heap.new_node());
  heap.collect(Collection::kFull);
  heap.root(heap.new_node());
  heap.collect(Collection::kYoung);
  heap.new_node();
  heap->retire(heap.tlab());
  heap.new_node();
  int objects = 0;
  heap->for_each_object([&](Object*) { ++objects; });
  EXPECT_EQ(objects, 4);
}

TEST(Allocation, BuffersGrowAndEveryByteIsCounted) {
  TestHeap heap({"MaxHeapSize=64m"});
  heap.new_node();
  EXPECT_EQ(heap->usage().eden.used, 2 * KiB);
  for (int i = 1; i < 10'000; ++i) heap.new_node();
  EXPECT_GE(heap.tlab().next_size, 64 * KiB);
  heap.new_bytes(MiB - 16);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap.tlab().top, nullptr);
  EXPECT_EQ(heap.tlab().allocated_bytes(), size_t{10'000} * 24 + MiB);
}

TEST(Allocation, AnArrayTooLargeForEdenStartsOld) {
  TestHeap heap({"MaxHeapSize=64m", "MaxNewSize=2m"});
  heap.new_bytes(4 * MiB - 16);
  EXPECT_EQ(heap->usage().old.used, 4 * MiB);
  EXPECT_EQ(heap->usage().eden.used, 0U);
}

TEST(Allocation, RacingThreadsGetDistinctMemory) {
  for (const char* mode : {"+UseTLAB", "-UseTLAB"}) {
    TestHeap heap({"MaxHeapSize=12m", mode});
    std::array<std::vector<std::byte*>, 3> taken;
    {
      std::vector<std::jthread> threads;
      threads.reserve(taken.size());
      for (std::vector<std::byte*>& mine : taken) {
        threads.emplace_back([&heap, &mine] {
          Tlab tlab;
          while (std::byte* memory = heap->try_allocate(tlab, 64)) mine.push_back(memory);
        });
      }
    }
    std::vector<std::byte*> all;
    for (const std::vector<std::byte*>& mine : taken) all.insert(all.end(), mine.begin(), mine.end());
    std::ranges::sort(all);
    EXPECT_EQ(std::ranges::adjacent_find(all, [](auto* low, auto* high) { return high - low < 64; }),
              all.end());
    EXPECT_GT(all.size() * 64, heap->usage().eden.committed * 9 / 10);
  }
}

TEST(Allocation, StressCollectsAtEveryNthObject) {
  TestHeap heap({"MaxHeapSize=8m", "StressGcEvery=10"});
  for (int i = 0; i < 160; ++i) heap.new_node();
  EXPECT_EQ(heap.count(Collection::kYoung), 14U);
  EXPECT_EQ(heap.count(Collection::kFull), 2U);
}

}  // namespace
}  // namespace cortado
