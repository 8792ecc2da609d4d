// The objects that some roots lead to, found without writing to the heap.
//
// It takes two bits for each word of the heap, however the objects are linked.
//
// Threads: the world is stopped for as long as it exists.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "object/object.h"
#include "support/function_ref.h"

namespace cortado {

class ReachableObjects {
 public:
  // An object that finds the stack of unscanned ones full waits in a bitmap.
  explicit ReachableObjects(size_t stack_capacity = 65536);
  ~ReachableObjects();
  ReachableObjects(const ReachableObjects&) = delete;
  ReachableObjects& operator=(const ReachableObjects&) = delete;

  // Whether the system had room for the bitmaps.
  bool is_usable() const { return reached_ != nullptr; }

  // May be null.
  void add_root(HeapRef ref);
  // Follows fields, elements and referents, and from each object its class and that one's superclass.
  void trace();
  // In order of address.
  void for_each(FunctionRef<void(Object*)> action) const;

 private:
  void scan(Object* object);
  void empty_stack();

  size_t stack_capacity_;
  size_t words_;  // Of each bitmap.
  uint64_t* reached_ = nullptr;
  uint64_t* waiting_ = nullptr;
  bool is_any_waiting_ = false;
  std::vector<HeapRef> stack_;
};

}  // namespace cortado
