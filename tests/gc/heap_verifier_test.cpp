#include <gtest/gtest.h>

#include "tests/gc/test_heap.h"

namespace cortado {
namespace {

class HeapVerifierDeathTest : public testing::Test {
 protected:
  TestHeap heap{"MaxHeapSize=8m", "+VerifyHeap"};
  Handle<Object> node = heap.root(heap.new_node());
};

TEST_F(HeapVerifierDeathTest, FindsAStoreWithoutABarrier) {
  heap.collect(Collection::kFull);
  Object* young = heap.new_node();
  node->field<HeapRef>(NodeLayout::kRight) = encode(young);
  EXPECT_DEATH(heap.collect(Collection::kYoung), "offset 12 of the Node .* under a clean card");
}

TEST_F(HeapVerifierDeathTest, FindsAReferenceThatMissedACollection) {
  Object* stale = heap.new_node();
  heap.collect(Collection::kYoung);
  heap.root(stale);
  EXPECT_DEATH(heap.collect(Collection::kYoung), "the root at .* outside the used part");
}

TEST_F(HeapVerifierDeathTest, FindsAPointerIntoAnObject) {
  node->store_ref(NodeLayout::kLeft, node->address_of<Object>(NodeLayout::kValue));
  EXPECT_DEATH(heap.collect(Collection::kFull), "has no class");
}

}  // namespace
}  // namespace cortado
