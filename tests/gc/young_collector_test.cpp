#include <gtest/gtest.h>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

TEST(YoungCollector, CopiesOnlyWhatIsReachable) {
  TestHeap heap({"MaxHeapSize=8m", "+VerifyHeap"});
  const Handle<Object> dead = heap.weak_root(heap.new_node(1));
  const Handle<Object> live = heap.root(heap.new_node(2));
  const Handle<Object> watcher = heap.weak_root(live.raw());
  const uint32_t epoch = heap_epoch;
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap->usage().survivor.used, 24U);
  EXPECT_EQ(value_of(live.raw()), 2);
  EXPECT_EQ(watcher.raw(), live.raw());
  EXPECT_FALSE(dead);
  EXPECT_NE(heap_epoch, epoch);
}

TEST(YoungCollector, PromotesAtTheTenuringThreshold) {
  TestHeap heap({"MaxHeapSize=8m", "MaxTenuringThreshold=3"});
  heap.root(heap.new_node());
  for (int i = 0; i < 3; ++i) heap.collect(Collection::kYoung);
  EXPECT_EQ(heap->usage().old.used, 0U);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap->usage().old.used, 24U);
}

TEST(YoungCollector, PromotesEarlyWhenTheSurvivorSpaceIsCrowded) {
  TestHeap heap({"MaxHeapSize=64m", "NewSize=10m", "MaxNewSize=10m"});
  heap.root(heap.new_bytes(768 * KiB - 16));
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap->usage().survivor.used, 768 * KiB);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap->usage().old.used, 768 * KiB);
}

TEST(YoungCollector, PromotesEarlyAnAgeGroupThatHasStoppedDying) {
  for (const bool half_dies : {false, true}) {
    TestHeap heap({"MaxHeapSize=64m", "NewSize=10m", "MaxNewSize=10m"});
    heap.root(heap.new_bytes(100 * KiB - 16));
    const Handle<Object> half = heap.root(heap.new_bytes(100 * KiB - 16));
    heap.collect(Collection::kYoung);
    if (half_dies) *half.cell() = HeapRef::kNull;
    heap.collect(Collection::kYoung);
    heap.collect(Collection::kYoung);
    EXPECT_EQ(heap->usage().old.used, half_dies ? 0 : 200 * KiB);
  }
}

TEST(YoungCollector, ACardOfAHugeArrayStaysDirtyWhileItsObjectIsYoung) {
  TestHeap heap({"MaxHeapSize=16m", "MaxNewSize=1m", "MaxTenuringThreshold=1", "+VerifyHeap"});
  const auto array = heap.root(heap.new_objects(300'000)).as<ObjectArray>();
  Object* node = heap.new_node(7);
  array->store(200'000, node);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(*card_of(array->slots() + 200'000), CardLayout::kDirty);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(*card_of(array->slots() + 200'000), CardLayout::kClean);
  EXPECT_EQ(value_of(array->at(200'000)), 7);
}

TEST(YoungCollector, FailedPromotionIsFollowedByAFullCollection) {
  TestHeap heap({"MaxHeapSize=3m", "NewSize=2m", "MaxNewSize=2m", "+VerifyHeap"});
  const Handle<Object> list = heap.root(nullptr);
  for (int i = 0; i < 65'000; ++i) heap.prepend(list, i);
  ASSERT_EQ(heap.count(Collection::kYoung), 0U);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(heap.count(Collection::kYoung), 1U);
  EXPECT_EQ(heap.count(Collection::kFull), 1U);
  EXPECT_TRUE(counts_down(list.raw(), 65'000));
  EXPECT_EQ(heap->usage().eden.used, 0U);
}

}  // namespace
}  // namespace cortado
