// Finds the references of interest in an array, sixteen slots at a time.
#pragma once

#include <emmintrin.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "object/layout.h"

namespace cortado {

inline constexpr size_t kSlotGroup = 16;

// A bit for each slot of the group that holds at least `floor`, which is not null.
inline uint32_t slots_at_least(const HeapRef* group, HeapRef floor) {
  // SSE2 compares only signed numbers, so both sides have their top bit flipped.
  const __m128i top_bit = _mm_set1_epi32(INT32_MIN);
  const __m128i below =
      _mm_xor_si128(_mm_set1_epi32(static_cast<int32_t>(static_cast<uint32_t>(floor) - 1)), top_bit);
  const auto compare = [&](int quarter) {
    const __m128i refs = _mm_loadu_si128(reinterpret_cast<const __m128i*>(group) + quarter);
    return _mm_cmpgt_epi32(_mm_xor_si128(refs, top_bit), below);
  };
  return _mm_movemask_epi8(
      _mm_packs_epi16(_mm_packs_epi32(compare(0), compare(1)), _mm_packs_epi32(compare(2), compare(3))));
}

// Calls action(slot) for those that hold at least `floor`, in order, and stops soon after the
// `enough`th. Returns how many slots it looked at.
template <typename Action>
[[gnu::always_inline]] inline size_t for_slots_at_least(std::span<HeapRef> slots, HeapRef floor,
                                                        size_t enough, Action action) {
  size_t next = 0;
  for (size_t found = 0; next + kSlotGroup <= slots.size(); next += kSlotGroup) {
    if (found >= enough) return next;
    for (uint32_t bits = slots_at_least(&slots[next], floor); bits != 0; bits &= bits - 1, ++found) {
      action(&slots[next + std::countr_zero(bits)]);
    }
  }
  for (; next < slots.size(); ++next) {
    if (slots[next] >= floor) action(&slots[next]);
  }
  return next;
}

}  // namespace cortado
