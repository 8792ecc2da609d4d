// A heap with a few hand-made classes, whose only roots are those that a test makes.
#pragma once

#include <deque>
#include <initializer_list>
#include <memory>
#include <string>

#include "gc/heap.h"
#include "support/flags.h"
#include "support/os.h"
#include "tests/object/test_classes.h"

namespace cortado {

struct NodeLayout {
  static constexpr ByteOffset kLeft{8};
  static constexpr ByteOffset kRight{12};
  static constexpr ByteOffset kValue{16};
};

struct ReferenceLayout {
  static constexpr ByteOffset kReferent{8};
  static constexpr ByteOffset kNext{12};
  static constexpr ByteOffset kDiscovered{16};
  static constexpr ByteOffset kTimestamp{24};
  static constexpr ByteOffset kClock{16};  // Static.
};

class TestHeap final : public TestClasses, GcClient {
 public:
  // Settings as they follow "-XX:".
  explicit TestHeap(std::initializer_list<std::string_view> settings) {
    mutable_flags() = {};
    for (const std::string_view setting : settings) CHECK(!apply_flag(mutable_flags(), setting).has_value());
    std::string error;
    heap_ = Heap::create(*this, error);
    if (heap_ == nullptr) fatal("{}", error);

    set_layout(node_class, 24, {NodeLayout::kLeft, NodeLayout::kRight});
    set_layout(mirror_class, 16, {});
    mirror_class.shape = Shape::kMirror;
    set_layout(reference_class, 32, {ReferenceLayout::kNext, ReferenceLayout::kDiscovered});
    set_fields(reference_class, {{"referent", ReferenceLayout::kReferent},
                                 {"next", ReferenceLayout::kNext},
                                 {"discovered", ReferenceLayout::kDiscovered}});
  }

  Heap* operator->() { return heap_.get(); }
  Tlab& tlab() { return tlab_; }
  void collect(Collection collection) { heap_->collect(collection, {"Test", monotonic_nanos()}); }
  uint64_t count(Collection collection) const { return heap_->totals(collection).count; }
  size_t used() const {
    const HeapUsage usage = heap_->usage();
    return usage.eden.used + usage.survivor.used + usage.old.used;
  }

  Handle<Object> root(Object* object) { return Handle<Object>(&roots_.emplace_back(encode(object))); }
  Handle<Object> weak_root(Object* object) {
    return Handle<Object>(&weak_roots_.emplace_back(encode(object)));
  }

  // These may collect, and return null if the heap is exhausted.
  Object* allocate(const Class& cls, size_t size) {
    std::byte* memory = heap_->try_allocate(tlab_, size);
    if (memory == nullptr) memory = heap_->collect_and_allocate(tlab_, size, {"Test", monotonic_nanos()});
    auto* object = reinterpret_cast<Object*>(memory);
    if (object != nullptr) object->header().store(Object::fresh_header(cls), std::memory_order_relaxed);
    return object;
  }
  Object* new_node(int64_t value = 0) {
    Object* node = allocate(node_class, node_class.instance_size);
    if (node != nullptr) node->field<int64_t>(NodeLayout::kValue) = value;
    return node;
  }
  ObjectArray* new_objects(int32_t length) {
    return static_cast<ObjectArray*>(new_array(objects_class, length));
  }
  ByteArray* new_bytes(int32_t length) { return static_cast<ByteArray*>(new_array(bytes_class, length)); }
  Object* new_mirror(const Class& mirrored) {
    Object* mirror = allocate(mirror_class, mirrored.mirror_size);
    mirror->field<uint32_t>(MirrorLayout::kClass) = low_address(&mirrored);
    return mirror;
  }

  // Allocates the mirror that holds the clock of soft references.
  static constexpr size_t kSoftMirrorSize = 24;
  void enable_reference_processing() {
    Class& soft = subclass("SoftReference", reference_class);
    set_fields(soft, {{"timestamp", ReferenceLayout::kTimestamp}, {"clock", ReferenceLayout::kClock}});
    soft.mirror_size = kSoftMirrorSize;
    soft.mirror_cell = loader().new_root(new_mirror(soft));
    heap_->enable_reference_processing(reference_class, soft);
  }

  // Puts a node in front of a list that is linked through `left`. False if the heap is exhausted.
  bool prepend(Handle<Object> list, int64_t value) {
    Object* node = new_node(value);
    if (node == nullptr) return false;
    node->store_ref(NodeLayout::kLeft, list.raw());
    *list.cell() = encode(node);
    return true;
  }

  Class& node_class = subclass("Node", object());
  Class& mirror_class = subclass("java/lang/Class", object());
  Class& reference_class = subclass("java/lang/ref/Reference", object());
  Class& objects_class = array_of(object());
  Class& bytes_class = array_of(primitive(BasicType::kByte));

 private:
  Object* new_array(const Class& cls, int32_t length) {
    Object* array = allocate(cls, cls.array_size(length));
    if (array != nullptr) array->field<int32_t>(ArrayLayout::kLength) = length;
    return array;
  }

  void visit_roots(RootVisitor& visitor, Collection collection) override {
    for (HeapRef& slot : roots_) visitor.visit(&slot);
    loader().visit_roots(visitor, collection);
  }
  void visit_weak_roots(RootVisitor& visitor, Collection /*collection*/) override {
    for (HeapRef& slot : weak_roots_) visitor.visit(&slot);
  }
  void for_each_tlab(FunctionRef<void(Tlab&)> action) override { action(tlab_); }

  std::unique_ptr<Heap> heap_;
  Tlab tlab_;
  std::deque<HeapRef> roots_;
  std::deque<HeapRef> weak_roots_;
};

inline int64_t value_of(Object* node) { return node->field<int64_t>(NodeLayout::kValue); }

// Whether the list holds count - 1 down to 0.
inline bool counts_down(Object* list, int64_t count) {
  for (; list != nullptr; list = list->load_ref(NodeLayout::kLeft)) {
    if (value_of(list) != --count) return false;
  }
  return count == 0;
}

}  // namespace cortado
