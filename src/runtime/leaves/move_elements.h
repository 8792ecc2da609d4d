// Copying that never shows another thread half of an element.
#pragma once

#include <cstddef>

#include "runtime/leaves/vectors.h"

namespace cortado {
namespace move_detail {

// For one to two chunks' worth. Loading both before storing either makes any overlap harmless.
template <int kChunk>
void move_both_ends(uint8_t* to, const uint8_t* from, size_t size) {
  const auto head = load_lanes<kChunk>(from);
  const auto tail = load_lanes<kChunk>(from + size - kChunk);
  store_lanes<kChunk>(to, head);
  store_lanes<kChunk>(to + size - kChunk, tail);
}

// For up to two chunks' worth.
template <int kChunk>
void move_few(uint8_t* to, const uint8_t* from, size_t size) {
  if (size >= kChunk) {
    move_both_ends<kChunk>(to, from, size);
  } else if constexpr (kChunk > 1) {
    move_few<kChunk / 2>(to, from, size);
  }
}

// For more than two chunks' worth. The stores between the two ends are aligned.
template <int kChunk>
void move_many(uint8_t* to, const uint8_t* from, size_t size) {
  const auto head = load_lanes<kChunk>(from);
  const auto tail = load_lanes<kChunk>(from + size - kChunk);
  const auto move_chunk = [&](size_t at) { store_lanes<kChunk>(to + at, load_lanes<kChunk>(from + at)); };
  const auto address = reinterpret_cast<uintptr_t>(to);
  const uintptr_t lead = address - reinterpret_cast<uintptr_t>(from);
  // A load waits for an earlier store to the same offset in another page, so copy away from those.
  constexpr uintptr_t kAliasingPeriod = 4096;
  const bool prefers_backwards = lead % kAliasingPeriod < kAliasingPeriod / 4 && -lead >= size;
  if (lead >= size && !prefers_backwards) {
#pragma GCC unroll 2
    for (size_t at = kChunk - address % kChunk; at < size - kChunk; at += kChunk) move_chunk(at);
  } else {
#pragma GCC unroll 2
    for (size_t end = size - (address + size) % kChunk; end > kChunk; end -= kChunk) move_chunk(end - kChunk);
  }
  store_lanes<kChunk>(to, head);
  store_lanes<kChunk>(to + size - kChunk, tail);
}

// Below this size, starting the wider units costs more than they save.
inline constexpr size_t kLeastForAvx512 = 1024;
void move_many_with_avx512(uint8_t* to, const uint8_t* from, size_t size);

}  // namespace move_detail

// Like memmove, which promises no such thing. Each unit of up to 8 bytes to which both addresses and
// the size are aligned is read and written whole.
template <int kWidth>
void move_elements(void* to, const void* from, size_t size) {
  auto* target = static_cast<uint8_t*>(to);
  const auto* source = static_cast<const uint8_t*>(from);
  if (size >= move_detail::kLeastForAvx512 && kWidth == kAvx2 && uses_avx512()) {
    move_detail::move_many_with_avx512(target, source, size);
  } else if (size > size_t{2} * kWidth) {
    move_detail::move_many<kWidth>(target, source, size);
  } else {
    move_detail::move_few<kWidth>(target, source, size);
  }
}

// The same, at the width that the processor and the flags allow.
void move_elements(void* to, const void* from, size_t size);

}  // namespace cortado
