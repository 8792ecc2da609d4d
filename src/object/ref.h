// The two ways C++ holds an object.
//
// Any call that takes a Thread& may collect. A Handle survives that; a Ref does not, and debug
// builds trap when a stale one is used.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "object/object.h"
#include "support/check.h"

namespace cortado {

// Advanced by the collector, while the world is stopped, whenever objects may have moved.
inline uint32_t heap_epoch = 0;

template <bool kChecked>
struct EpochStamp {
  void check() const {}
};
template <>
struct EpochStamp<true> {
  void check() const { CHECK(epoch == heap_epoch); }
  uint32_t epoch = heap_epoch;
};

template <typename T>
class Ref {
 public:
  Ref() = default;
  Ref(std::nullptr_t) {}
  template <std::derived_from<T> U>
  Ref(U* object) : object_(object) {}
  template <std::derived_from<T> U>
  Ref(Ref<U> other) : object_(other.get()) {}

  T* get() const {
    if (object_ != nullptr) stamp_.check();
    return object_;
  }
  T* operator->() const { return get(); }
  explicit operator bool() const { return object_ != nullptr; }
  HeapRef compressed() const { return encode(get()); }

  template <typename U>
  Ref<U> as() const {
    return static_cast<U*>(static_cast<Object*>(get()));
  }
  template <typename U>
  bool operator==(const Ref<U>& other) const {
    return compressed() == other.compressed();
  }

 private:
  T* object_ = nullptr;
  [[no_unique_address]] EpochStamp<kDebugBuild> stamp_;
};

// Points to a cell that the collector updates. A JNI local reference is the same pointer.
template <typename T>
class Handle {
 public:
  Handle() = default;
  Handle(std::nullptr_t) {}
  explicit Handle(HeapRef* cell) : cell_(cell) {}
  template <std::derived_from<T> U>
  Handle(Handle<U> other) : cell_(other.cell()) {}

  HeapRef compressed() const { return cell_ == nullptr ? HeapRef::kNull : *cell_; }
  T* raw() const { return static_cast<T*>(decode(compressed())); }
  Ref<T> get() const { return raw(); }
  T* operator->() const { return raw(); }
  explicit operator bool() const { return compressed() != HeapRef::kNull; }
  HeapRef* cell() const { return cell_; }

  template <typename U>
  Handle<U> as() const {
    return Handle<U>(cell_);
  }

 private:
  HeapRef* cell_ = nullptr;
};

}  // namespace cortado
