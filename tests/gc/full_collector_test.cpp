#include <gtest/gtest.h>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

TEST(FullCollector, SlidesObjectsInOrderAndKeepsTheirHeaders) {
  TestHeap heap({"MaxHeapSize=8m", "+VerifyHeap"});
  const Handle<Object> first = heap.root(heap.new_node());
  const Handle<Object> dying = heap.root(heap.new_bytes(1000));
  const Handle<Object> last = heap.root(heap.new_node());
  const uint64_t header = last->header() |= Header::kHashMask << Header::kHashShift | Header::kInflated;
  heap.collect(Collection::kFull);
  Object* const bottom = first.raw();

  *dying.cell() = HeapRef::kNull;
  heap.collect(Collection::kFull);
  EXPECT_EQ(first.raw(), bottom);
  EXPECT_EQ(last.raw(), bottom->address_of<Object>(ByteOffset{24}));
  EXPECT_EQ(last->header(), header);
  EXPECT_EQ(heap.used(), 48U);
}

TEST(FullCollector, ARoutineOneLeavesASmallGapRatherThanMoveAllAboveIt) {
  TestHeap heap({"MaxHeapSize=8m", "MaxNewSize=1m", "+VerifyHeap"});
  const Handle<Object> dying = heap.root(heap.new_objects(500));
  const auto array = heap.root(heap.new_objects(10)).as<ObjectArray>();
  heap.collect(Collection::kFull);
  Object* const place = array.raw();
  *dying.cell() = HeapRef::kNull;
  while (heap.count(Collection::kFull) < 2) heap.new_bytes(MiB);
  EXPECT_EQ(array.raw(), place);

  // The scan of this card starts inside the gap.
  Object* node = heap.new_node(5);
  array->store(0, node);
  heap.collect(Collection::kYoung);
  EXPECT_EQ(value_of(array->at(0)), 5);
  heap.collect(Collection::kFull);
  EXPECT_LT(array.raw(), place);
}

TEST(FullCollector, MarksALongChainWithoutRecursion) {
  TestHeap heap({"MaxHeapSize=64m"});
  const Handle<Object> list = heap.root(nullptr);
  for (int i = 0; i < 1'000'000; ++i) heap.prepend(list, i);
  heap.collect(Collection::kFull);
  EXPECT_TRUE(counts_down(list.raw(), 1'000'000));
}

}  // namespace
}  // namespace cortado
