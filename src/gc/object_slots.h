// Where an object keeps its references.
//
// They are in three places: the fields in its class's ref_offsets, one contiguous run, and, in a
// java.lang.ref.Reference, the referent (see reference_processor.h).
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "object/class.h"

namespace cortado {

// The elements of an object array, or the static fields in a mirror.
inline std::span<HeapRef> slot_run(Object* object, const Class& cls) {
  if (cls.shape == Shape::kObjectArray) {
    auto* array = static_cast<ObjectArray*>(object);
    return {array->slots(), static_cast<size_t>(array->length())};
  }
  if (cls.shape == Shape::kMirror) {
    const Class* mirrored = static_cast<Mirror*>(object)->mirrored();
    return {object->address_of<HeapRef>(mirrored->static_refs_offset), mirrored->static_ref_count};
  }
  return {};
}

// The slots of a run that lie in the range.
inline std::span<HeapRef> clip(std::span<HeapRef> run, std::span<std::byte> range) {
  auto* const low = reinterpret_cast<HeapRef*>(range.data());
  auto* const high = reinterpret_cast<HeapRef*>(range.data() + range.size());
  return {std::clamp(run.data(), low, high), std::clamp(run.data() + run.size(), low, high)};
}

inline bool has_referent(const Class& cls) {
  return cls.shape >= Shape::kSoftReference && cls.shape <= Shape::kPhantomReference;
}

inline Object* object_at(std::byte* address) { return reinterpret_cast<Object*>(address); }
inline std::byte* address_of(Object* object) { return reinterpret_cast<std::byte*>(object); }
inline uint64_t header_of(Object* object) { return object->header().load(std::memory_order_relaxed); }
inline void set_header(Object* object, uint64_t header) {
  object->header().store(header, std::memory_order_relaxed);
}

// The number of 8-byte words from the heap's base, which for an object is also its HeapRef.
inline size_t word_index(const std::byte* address) { return (address - heap_base) >> kRefShift; }
inline std::byte* word_address(size_t index) { return heap_base + (index << kRefShift); }

// Dead objects that a compaction left in the old generation are overwritten with one header that
// says how far to skip. No old object is ever forwarded, so that tag is free to mean this.
struct Gap {
  static uint64_t header(size_t size) { return size | Header::kForwarded; }
  static bool is_gap(uint64_t header) { return (header & Header::kLockMask) == Header::kForwarded; }
  static size_t size(uint64_t header) { return header & ~Header::kLockMask; }
};

// Calls action(object, cls, size) for each object from `first` that starts below `limit`, skipping gaps.
// Returns where the next one starts.
template <typename Action>
std::byte* walk_objects(std::byte* first, const std::byte* limit, Action action) {
  std::byte* address = first;
  while (address < limit) {
    Object* object = object_at(address);
    const uint64_t header = header_of(object);
    if (Gap::is_gap(header)) [[unlikely]] {
      address += Gap::size(header);
      continue;
    }
    const Class& cls = *Object::class_in(header);
    const size_t size = size_of(object, cls);
    action(object, cls, size);
    address += size;
  }
  return address;
}

}  // namespace cortado
