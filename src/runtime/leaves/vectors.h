// Vectors of any width, and the two ways to walk an array with them.
//
// Code that uses them is a template over kWidth, the bytes in a register. It has no instruction set of
// its own: it takes that of the entry point into which it is flattened (bind_leaf.h).
#pragma once

#include <immintrin.h>

#include <bit>
#include <cstddef>
#include <cstdint>

#include "support/flags.h"

// No wide vector crosses a call between functions of different instruction sets, except by reference.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace cortado {

inline constexpr int kSse2 = 16;
inline constexpr int kAvx2 = 32;
inline constexpr int kAvx512 = 64;

inline bool uses_avx2() { return flags().UseAVX >= 2 && __builtin_cpu_supports("avx2"); }

// Processors before VBMI2 slow their clock for it.
inline bool uses_avx512() { return flags().UseAVX >= 3 && __builtin_cpu_supports("avx512vbmi2"); }

template <typename T, int kLanes>
struct VectorTypes {
  using Aligned [[gnu::vector_size(kLanes * sizeof(T))]] = T;
  using Unaligned [[gnu::vector_size(kLanes * sizeof(T)), gnu::aligned(1)]] = T;
};
template <typename T, int kLanes>
using Vector = typename VectorTypes<T, kLanes>::Aligned;

template <int kLanes, typename T>
Vector<T, kLanes> load_lanes(const T* from) {
  return *reinterpret_cast<const typename VectorTypes<T, kLanes>::Unaligned*>(from);
}

template <int kLanes, typename T>
void store_lanes(T* to, Vector<T, kLanes> lanes) {
  *reinterpret_cast<typename VectorTypes<T, kLanes>::Unaligned*>(to) = lanes;
}

// One bit for each byte of a comparison's result.
inline uint32_t byte_mask(const __m128i& truths) { return _mm_movemask_epi8(truths); }
[[gnu::target("avx2")]] inline uint32_t byte_mask(const __m256i& truths) {
  return _mm256_movemask_epi8(truths);
}

// The first index at which test(rows[index]...) holds, or `count`. `test` takes elements or vectors.
//
// The rows must lie in Java arrays. The last load ends where a row ends, so for a short row it begins
// in the array's header, and needs neither a loop nor memory beyond the object.
template <int kWidth, typename T, typename... Rest>
size_t first_where(size_t count, auto test, const T* row, const Rest*... rest) {
  constexpr int kLanes = kWidth / sizeof(T);
  if constexpr (kWidth > kSse2) {
    if (count < kLanes) return first_where<kSse2>(count, test, row, rest...);
  } else if constexpr (sizeof(T) > 1) {
    // The header of these arrays has only 12 bytes.
    if (count < 2) return count == 1 && test(*row, *rest...) ? 0 : count;
  }
  const auto hits_at = [&](ptrdiff_t at) -> uint64_t {
    const auto truths = test(load_lanes<kLanes>(row + at), load_lanes<kLanes>(rest + at)...);
    return byte_mask(reinterpret_cast<Vector<long long, kWidth / 8>>(truths));
  };
  size_t at = 0;
  for (; at + kLanes < count; at += kLanes) {
    if (const uint64_t hits = hits_at(at)) return at + std::countr_zero(hits) / sizeof(T);
  }
  const uint64_t hits = hits_at(count - kLanes) >> ((at + kLanes - count) * sizeof(T));
  return hits != 0 ? at + std::countr_zero(hits) / sizeof(T) : count;
}

// Covers `count` elements with calls of action<lanes>(index). The last may overlap the one before it.
template <int kLanes>
void for_each_chunk(size_t count, auto action) {
  if (count >= kLanes) {
#pragma GCC unroll 2
    for (size_t at = 0; at + kLanes < count; at += kLanes) action.template operator()<kLanes>(at);
    action.template operator()<kLanes>(count - kLanes);
  } else if constexpr (kLanes > 1) {
    for_each_chunk<kLanes / 2>(count, action);
  }
}

}  // namespace cortado
