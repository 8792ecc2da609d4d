// Copies bulk data that nobody will read soon.
#pragma once

#include <emmintrin.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "support/bits.h"

namespace cortado {

// Unlike ordinary stores, these do not first read the destination from memory, which saves a third of
// the traffic. The ranges must not overlap.
inline void copy_past_cache(std::byte* to, const std::byte* from, size_t size) {
  size_t done = std::min<size_t>(align_up(to, kCacheLineSize) - to, size);
  std::memcpy(to, from, done);
  for (; done + kCacheLineSize <= size; done += kCacheLineSize) {
#pragma GCC unroll 4
    for (size_t part = 0; part < kCacheLineSize; part += sizeof(__m128i)) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(to + done + part),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done + part)));
    }
  }
  std::memcpy(to + done, from + done, size - done);
  _mm_sfence();
}

}  // namespace cortado
