// A Java value as frame slots and argument registers hold it.
//
// Invariant: an int or a reference is zero-extended to 64 bits. Smaller integers are ints, and
// floating-point values are their raw bits.
#pragma once

#include <bit>
#include <cstdint>

#include "object/ref.h"

namespace cortado {

class Value {
 public:
  Value() = default;
  Value(int32_t value) : bits_(static_cast<uint32_t>(value)) {}
  Value(int64_t value) : bits_(static_cast<uint64_t>(value)) {}
  Value(float value) : bits_(std::bit_cast<uint32_t>(value)) {}
  Value(double value) : bits_(std::bit_cast<uint64_t>(value)) {}
  Value(HeapRef ref) : bits_(static_cast<uint32_t>(ref)) {}
  template <typename T>
  Value(Ref<T> ref) : Value(ref.compressed()) {}
  static Value from_bits(uint64_t bits) { return static_cast<int64_t>(bits); }

  uint64_t bits() const { return bits_; }
  int32_t as_int() const { return static_cast<int32_t>(bits_); }
  bool as_bool() const { return as_int() != 0; }
  int64_t as_long() const { return static_cast<int64_t>(bits_); }
  float as_float() const { return std::bit_cast<float>(static_cast<uint32_t>(bits_)); }
  double as_double() const { return std::bit_cast<double>(bits_); }
  HeapRef as_heap_ref() const { return static_cast<HeapRef>(bits_); }
  template <typename T = Object>
  Ref<T> as_ref() const {
    return static_cast<T*>(decode(as_heap_ref()));
  }

 private:
  uint64_t bits_ = 0;
};

// Reads or writes memory of the given type. A store of a reference applies the write barrier, so
// its address must be in the heap.
Value load_value(const void* address, BasicType type);
void store_value(void* address, BasicType type, Value value);

}  // namespace cortado
