// Typed access to objects in the heap, and the write barrier.
//
// These types are views of heap memory and are never constructed. A pointer to one is valid only
// until the next collection; see ref.h.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "object/layout.h"

namespace cortado {

class Class;
class Object;

// Set once by the heap. No object lies at the base itself, which stands for null.
inline std::byte* heap_base = nullptr;

inline Object* decode_non_null(HeapRef ref) {
  return reinterpret_cast<Object*>(heap_base + (static_cast<size_t>(ref) << kRefShift));
}
inline Object* decode(HeapRef ref) { return ref == HeapRef::kNull ? nullptr : decode_non_null(ref); }
inline HeapRef encode(const Object* object) {
  if (object == nullptr) return HeapRef::kNull;
  return static_cast<HeapRef>((reinterpret_cast<const std::byte*>(object) - heap_base) >> kRefShift);
}

inline uint8_t* card_of(const void* address) {
  const ptrdiff_t distance = static_cast<const std::byte*>(address) - heap_base;
  return reinterpret_cast<uint8_t*>(heap_base - CardLayout::kTableSize) + (distance >> CardLayout::kShift);
}

// The write barrier: follows every store of a reference into the heap.
inline void dirty_card(const HeapRef* slot) { *card_of(slot) = CardLayout::kDirty; }
inline void dirty_cards(const HeapRef* first, size_t count) {
  if (count == 0) return;
  uint8_t* const last = card_of(first + count - 1);
  for (uint8_t* card = card_of(first); card <= last; ++card) *card = CardLayout::kDirty;
}

class Object {
 public:
  Object() = delete;

  static uint64_t fresh_header(const Class& cls) { return reinterpret_cast<uint64_t>(&cls) << 32; }
  static Class* class_in(uint64_t header) {
    return reinterpret_cast<Class*>((header >> 32) & Header::kClassMask);
  }

  std::atomic<uint64_t>& header() { return header_; }
  Class* cls() const { return class_in(header_.load(std::memory_order_relaxed)); }

  template <typename T>
  T* address_of(ByteOffset offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + static_cast<int32_t>(offset));
  }
  template <typename T>
  T& field(ByteOffset offset) {
    return *address_of<T>(offset);
  }

  Object* load_ref(ByteOffset offset) { return decode(field<HeapRef>(offset)); }
  void store_ref(ByteOffset offset, const Object* value) {
    HeapRef* slot = address_of<HeapRef>(offset);
    *slot = encode(value);
    dirty_card(slot);
  }

 private:
  std::atomic<uint64_t> header_;
};

class Array : public Object {
 public:
  int32_t length() { return field<int32_t>(ArrayLayout::kLength); }
  std::byte* data(BasicType type) { return address_of<std::byte>(ArrayLayout::elements(type)); }
};

template <typename T, BasicType kType>
class PrimitiveArray : public Array {
 public:
  using Element = T;
  static constexpr BasicType kElementType = kType;

  std::span<T> elements() { return {reinterpret_cast<T*>(data(kType)), static_cast<size_t>(length())}; }
};

using ByteArray = PrimitiveArray<int8_t, BasicType::kByte>;
using CharArray = PrimitiveArray<uint16_t, BasicType::kChar>;
using IntArray = PrimitiveArray<int32_t, BasicType::kInt>;
using LongArray = PrimitiveArray<int64_t, BasicType::kLong>;

class ObjectArray : public Array {
 public:
  HeapRef* slots() { return reinterpret_cast<HeapRef*>(data(BasicType::kReference)); }
  Object* at(int32_t index) { return decode(slots()[index]); }
  void store(int32_t index, const Object* value) {
    slots()[index] = encode(value);
    dirty_card(slots() + index);
  }
};

// A java.lang.String.
class String : public Object {};

// A java.lang.Class. The static fields of the class it stands for follow its own fields.
class Mirror : public Object {
 public:
  Class* mirrored() { return reinterpret_cast<Class*>(uintptr_t{field<uint32_t>(MirrorLayout::kClass)}); }
};

}  // namespace cortado
