#include <gtest/gtest.h>

#include <random>

#include "gc/worker_pool.h"
#include "gc/worklist.h"
#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

TEST(WorkerPool, EveryHelperCanJoinEachTask) {
  mutable_flags() = {.ParallelGCThreads = 3};
  WorkerPool pool;
  for (int round = 0; round < 20; ++round) {
    std::atomic<uint32_t> arrived{0};
    pool.run([&](uint32_t worker) {
      arrived |= 1U << worker;
      for (Backoff backoff; arrived != 7;) backoff.wait();
    });
    EXPECT_EQ(arrived, 7U);
  }
}

TEST(Worklist, SparesEveryOtherOldItemAndKeepsTheOrderOfTheRest) {
  Worklist<int> list;
  for (int i = 0; i < 5; ++i) list.push(i);
  EXPECT_EQ(list.spare().items, (std::vector{0, 2}));
  for (const int expected : {4, 3, 1}) EXPECT_EQ(list.pop(), expected);
  EXPECT_FALSE(list.has_items());
}

TEST(Worklist, NeverSparesAllThatItHas) {
  std::array<HeapRef, 1024> slots{};
  Worklist<int> list;
  list.push_stretch(stretch_of(slots));
  size_t spared = 0;
  while (list.can_spare()) spared += list.spare().stretch.size;
  ASSERT_TRUE(list.has_stretches());
  EXPECT_GT(spared, 0U);
  EXPECT_EQ(spared + list.pop_stretch().size, sizeof(slots));
}

TEST(WorkExchange, EachNodeOfATreeIsVisitedOnce) {
  constexpr int kNodes = 1 << 20;
  mutable_flags() = {.ParallelGCThreads = 4};
  WorkerPool pool;
  WorkExchange<int> exchange;
  std::array<Worklist<int>, 4> lists;
  std::vector<std::atomic<uint8_t>> visits(kNodes);
  lists[0].push(1);
  exchange.run(pool, [&](uint32_t worker) -> Worklist<int>& {
    Worklist<int>& list = lists[worker];
    while (list.has_items()) {
      const int node = list.pop();
      ++visits[node];
      if (2 * node < kNodes) {
        list.push(2 * node);
        list.push(2 * node + 1);
      }
      exchange.feed_thieves(list);
    }
    return list;
  });
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), kNodes - 1);
}

class ParallelCollection : public testing::TestWithParam<const char*> {};

// Many slots name each node, so workers race for it. The arrays are copied and slid in pieces.
TEST_P(ParallelCollection, SharedObjectsAndLargeArraysStayIntact) {
  constexpr int32_t kNodes = 20'000;
  constexpr int32_t kSlots = 200'001;
  TestHeap heap({"MaxHeapSize=32m", "NewSize=10m", "+VerifyHeap", "ParallelGCThreshold=0", GetParam()});
  const Handle<Object> dying = heap.root(heap.new_bytes(1000));
  const auto bytes = heap.root(heap.new_bytes(700'003)).as<ByteArray>();
  const auto array = heap.root(heap.new_objects(kSlots)).as<ObjectArray>();
  std::ranges::generate(bytes->elements(), std::minstd_rand(1));
  const std::vector<int8_t> contents(bytes->elements().begin(), bytes->elements().end());
  for (int32_t i = 0; i < kSlots; ++i) {
    Object* node = i < kNodes ? heap.new_node(i) : array->at(i % kNodes);
    array->store(i, node);
  }

  for (const Collection collection :
       {Collection::kYoung, Collection::kYoung, Collection::kFull, Collection::kFull}) {
    heap.collect(collection);
    if (collection == Collection::kFull) *dying.cell() = HeapRef::kNull;
    EXPECT_TRUE(std::ranges::equal(bytes->elements(), contents));
    for (int32_t i = 0; i < kSlots; ++i) {
      ASSERT_EQ(array->at(i), array->at(i % kNodes));
      ASSERT_EQ(value_of(array->at(i)), i % kNodes);
    }
  }
}

TEST_P(ParallelCollection, AFailedPromotionLosesNothing) {
  constexpr int32_t kNodes = 55'000;
  TestHeap heap(
      {"MaxHeapSize=3m", "NewSize=2m", "MaxNewSize=2m", "+VerifyHeap", "ParallelGCThreshold=0", GetParam()});
  const auto array = heap.root(heap.new_objects(kNodes)).as<ObjectArray>();
  for (int32_t i = 0; i < kNodes; ++i) array->store(i, heap.new_node(i));
  for (int32_t i = 0; i < kNodes; ++i) array->at(i)->store_ref(NodeLayout::kLeft, array->at(kNodes - 1 - i));
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap.count(Collection::kFull), 1U);
  for (int32_t i = 0; i < kNodes; ++i) {
    ASSERT_EQ(value_of(array->at(i)), i);
    ASSERT_EQ(array->at(i)->load_ref(NodeLayout::kLeft), array->at(kNodes - 1 - i));
  }
}

TEST_P(ParallelCollection, AFailedPromotionKeepsTheCardOfAPromotedWeakReference) {
  constexpr int32_t kNodes = 55'000;
  TestHeap heap({"MaxHeapSize=3m", "NewSize=2m", "MaxNewSize=2m", "MaxTenuringThreshold=0", "+VerifyHeap",
                 "ParallelGCThreshold=0", GetParam()});
  heap.enable_reference_processing();
  Class& weak_class = heap.subclass("WeakReference", heap.reference_class);
  weak_class.shape = Shape::kWeakReference;
  const Handle<Object> weak = heap.root(heap.allocate(weak_class, weak_class.instance_size));
  heap.root(heap.new_bytes(1000));  // Keeps what is promoted next off its card.
  const Handle<Object> list = heap.root(heap.new_node(0));
  // The end of the list is reached when the old generation is full.
  weak->store_ref(ReferenceLayout::kReferent, list.raw());
  for (int32_t i = 1; i < kNodes; ++i) heap.prepend(list, i);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap.count(Collection::kYoung), 1U);
  EXPECT_EQ(heap.count(Collection::kFull), 1U);
  EXPECT_TRUE(counts_down(list.raw(), kNodes));
  EXPECT_EQ(value_of(weak->load_ref(ReferenceLayout::kReferent)), 0);
}

INSTANTIATE_TEST_SUITE_P(Workers, ParallelCollection,
                         testing::Values("ParallelGCThreads=1", "ParallelGCThreads=2",
                                         "ParallelGCThreads=4"));

}  // namespace
}  // namespace cortado
