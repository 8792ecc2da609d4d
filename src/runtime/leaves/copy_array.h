// What System.arraycopy does, apart from throwing.
#pragma once

#include <atomic>
#include <cstring>

#include "object/class.h"
#include "runtime/leaves/move_elements.h"

namespace cortado {

// After kBadElement, the elements before the bad one have been copied.
enum class CopyOutcome : uint8_t { kCopied, kUnlikeTypes, kBadRange, kBadElement };

// Stops at the first element that is no `type`, and returns how many it copied. The arrays differ
// in class, so they do not overlap.
inline int32_t copy_instances(HeapRef* to, HeapRef* from, int32_t count, const Class& type) {
  for (int32_t i = 0; i < count; ++i) {
    const HeapRef element = std::atomic_ref(from[i]).load(std::memory_order_relaxed);
    if (element != HeapRef::kNull && !decode_non_null(element)->cls()->is_subtype_of(type)) return i;
    to[i] = element;
  }
  return count;
}

template <int kWidth>
CopyOutcome copy_array(Array* source, int32_t from, Array* target, int32_t to, int32_t count) {
  const Class& source_class = *source->cls();
  const Class& target_class = *target->cls();
  const bool is_same_class = &source_class == &target_class;
  if (is_same_class
          ? !source_class.is_array()
          : source_class.shape != Shape::kObjectArray || target_class.shape != Shape::kObjectArray) {
    return CopyOutcome::kUnlikeTypes;
  }
  if ((from | to | count) < 0 || from > source->length() - count || to > target->length() - count) {
    return CopyOutcome::kBadRange;
  }

  if (source_class.shape == Shape::kPrimitiveArray) {
    const int shift = source_class.element_shift;
    const auto first = static_cast<ByteOffset>(source_class.instance_size);
    std::byte* to_bytes = target->address_of<std::byte>(first) + (static_cast<size_t>(to) << shift);
    const std::byte* from_bytes = source->address_of<std::byte>(first) + (static_cast<size_t>(from) << shift);
    // Bytes cannot tear, and the C library knows the processor's best way with long runs.
    constexpr int32_t kLongRun = 512;
    if (count >= kLongRun && shift == 0) {
      std::memmove(to_bytes, from_bytes, count);
    } else {
      move_elements<kWidth>(to_bytes, from_bytes, static_cast<size_t>(count) << shift);
    }
    return CopyOutcome::kCopied;
  }

  HeapRef* to_slots = static_cast<ObjectArray*>(target)->slots() + to;
  HeapRef* from_slots = static_cast<ObjectArray*>(source)->slots() + from;
  int32_t copied = count;
  if (is_same_class || source_class.component->is_subtype_of(*target_class.component)) {
    move_elements<kWidth>(to_slots, from_slots, count * sizeof(HeapRef));
  } else {
    copied = copy_instances(to_slots, from_slots, count, *target_class.component);
  }
  dirty_cards(to_slots, copied);
  return copied == count ? CopyOutcome::kCopied : CopyOutcome::kBadElement;
}

}  // namespace cortado
