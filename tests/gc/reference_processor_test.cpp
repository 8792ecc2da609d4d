#include <gtest/gtest.h>

#include <set>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

class References : public testing::TestWithParam<Collection> {
 protected:
  // Eden is large enough that this does not collect.
  Handle<Object> refer(Shape shape, Object* referent) {
    Class& cls = heap.subclass("SomeReference", heap.reference_class);
    cls.shape = shape;
    Object* reference = heap.allocate(cls, cls.instance_size);
    reference->store_ref(ReferenceLayout::kReferent, referent);
    return heap.root(reference);
  }

  static Object* referent(Handle<Object> reference) {
    return reference->load_ref(ReferenceLayout::kReferent);
  }

  // Collects, and tells whether exactly these became pending.
  bool collection_enqueues(std::initializer_list<Handle<Object>> expected) {
    heap.collect(GetParam());
    EXPECT_EQ(heap->has_pending_references(), expected.size() != 0);
    std::multiset<Object*> pending;
    for (Object* reference = heap->take_pending_references(); reference != nullptr;) {
      pending.insert(reference);
      reference =
          decode(std::exchange(reference->field<HeapRef>(ReferenceLayout::kDiscovered), HeapRef::kNull));
    }
    return pending.size() == expected.size() &&
           std::ranges::all_of(expected, [&](Handle<Object> each) { return pending.contains(each.raw()); });
  }

  TestHeap heap{"MaxHeapSize=8m", "+VerifyHeap"};
};

TEST_P(References, AreStrongUntilProcessingIsEnabled) {
  const Handle<Object> weak = refer(Shape::kWeakReference, heap.new_node(1));
  EXPECT_TRUE(collection_enqueues({}));
  EXPECT_EQ(value_of(referent(weak)), 1);
}

TEST_P(References, AWeakOneFollowsItsReferentAndIsClearedOnce) {
  heap.enable_reference_processing();
  const Handle<Object> strong = heap.root(heap.new_node());
  const Handle<Object> weak = refer(Shape::kWeakReference, strong.raw());
  EXPECT_TRUE(collection_enqueues({}));
  EXPECT_EQ(referent(weak), strong.raw());
  *strong.cell() = HeapRef::kNull;
  EXPECT_TRUE(collection_enqueues({weak}));
  EXPECT_EQ(referent(weak), nullptr);
  EXPECT_TRUE(collection_enqueues({}));
}

TEST_P(References, FinalizationComesAfterWeakAndBeforePhantom) {
  heap.enable_reference_processing();
  Object* inner = heap.new_node(2);
  Object* outer = heap.new_node(1);
  outer->store_ref(NodeLayout::kLeft, inner);
  const Handle<Object> weak = refer(Shape::kWeakReference, inner);
  const Handle<Object> outer_final = refer(Shape::kFinalReference, outer);
  const Handle<Object> inner_final = refer(Shape::kFinalReference, inner);
  const Handle<Object> phantom = refer(Shape::kPhantomReference, inner);
  const Handle<Object> weak_root = heap.weak_root(inner);

  EXPECT_TRUE(collection_enqueues({weak, outer_final, inner_final}));
  EXPECT_TRUE(collection_enqueues({}));
  EXPECT_EQ(value_of(referent(inner_final)), 2);
  EXPECT_EQ(weak_root.raw(), referent(inner_final));

  outer_final->store_ref(ReferenceLayout::kReferent, nullptr);
  inner_final->store_ref(ReferenceLayout::kReferent, nullptr);
  EXPECT_TRUE(collection_enqueues({phantom}));
  EXPECT_FALSE(weak_root);
}

TEST_P(References, ASoftOneIsClearedOnlyWhenLongUnused) {
  heap.enable_reference_processing();
  const Handle<Object> recent = refer(Shape::kSoftReference, heap.new_node(1));
  const Handle<Object> stale = refer(Shape::kSoftReference, heap.new_node(2));
  stale->field<int64_t>(ReferenceLayout::kTimestamp) = -60'000;
  EXPECT_TRUE(collection_enqueues({stale}));
  EXPECT_EQ(value_of(referent(recent)), 1);
}

TEST_P(References, SoftOnesAreClearedBeforeMemoryRunsOut) {
  heap.enable_reference_processing();
  const Handle<Object> soft = refer(Shape::kSoftReference, heap.new_bytes(5 * MiB));
  EXPECT_TRUE(collection_enqueues({}));
  EXPECT_NE(heap.new_bytes(5 * MiB), nullptr);
  EXPECT_EQ(referent(soft), nullptr);
}

TEST_P(References, ThePendingListKeepsItsMembersAlive) {
  heap.enable_reference_processing();
  const Handle<Object> weak = refer(Shape::kWeakReference, heap.new_node());
  const Handle<Object> watcher = heap.weak_root(weak.raw());
  heap.collect(GetParam());
  *weak.cell() = HeapRef::kNull;
  EXPECT_TRUE(collection_enqueues({watcher}));
}

INSTANTIATE_TEST_SUITE_P(BothCollectors, References, testing::Values(Collection::kYoung, Collection::kFull));

}  // namespace
}  // namespace cortado
