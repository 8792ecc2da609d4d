// Bit-reflected 32-bit cyclic redundancy checks, for any polynomial.
//
// A remainder holds the coefficient of x^0 in its highest bit. Nothing here inverts it.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

namespace cortado {

template <uint32_t kPolynomial>
class Crc {
 public:
  static uint32_t add_byte(uint32_t remainder, uint8_t byte) {
    return (remainder >> 8) ^ kTables[0][static_cast<uint8_t>(remainder ^ byte)];
  }

  static uint32_t add_by_table(uint32_t remainder, std::span<const uint8_t> bytes) {
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
      uint64_t word = 0;
      std::memcpy(&word, bytes.data(), 8);
      word ^= remainder;
      remainder = 0;
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) remainder ^= kTables[7 - i][static_cast<uint8_t>(word >> (8 * i))];
    }
    for (const uint8_t byte : bytes) remainder = add_byte(remainder, byte);
    return remainder;
  }

  // Shortens the message to one block that leaves the same remainder, by carry-less multiplication.
  [[gnu::target("avx2,pclmul")]] static uint32_t add_by_folding(uint32_t remainder,
                                                                std::span<const uint8_t> bytes) {
    if (bytes.size() < kStreams * kBlock) return add_by_table(remainder, bytes);
    const auto* next = reinterpret_cast<const __m128i*>(bytes.data());
    const auto* const end = next + bytes.size() / kBlock;
    __m128i streams[kStreams];
#pragma GCC unroll 4
    for (int i = 0; i < kStreams; ++i) streams[i] = _mm_loadu_si128(next + i);
    streams[0] ^= _mm_cvtsi32_si128(static_cast<int>(remainder));
    for (next += kStreams; end - next >= kStreams; next += kStreams) {
#pragma GCC unroll 4
      for (int i = 0; i < kStreams; ++i)
        streams[i] = advance<kStreams>(streams[i]) ^ _mm_loadu_si128(next + i);
    }
    __m128i block = advance<3>(streams[0]) ^ advance<2>(streams[1]) ^ advance<1>(streams[2]) ^ streams[3];
    for (; next < end; ++next) block = advance<1>(block) ^ _mm_loadu_si128(next);
    return add_by_table(add_by_table(0, {reinterpret_cast<const uint8_t*>(&block), kBlock}),
                        bytes.last(bytes.size() % kBlock));
  }

 private:
  static constexpr size_t kBlock = sizeof(__m128i);
  static constexpr int kStreams = 4;  // Independent ones, to hide the latency of multiplication.

  static constexpr uint32_t times_x_to_the(int power, uint32_t remainder) {
    for (int i = 0; i < power; ++i) remainder = (remainder >> 1) ^ ((remainder & 1) != 0 ? kPolynomial : 0);
    return remainder;
  }

  // What `block` adds to the block that lies kBlocks further on.
  template <int kBlocks>
  [[gnu::target("avx2,pclmul")]] static __m128i advance(__m128i block) {
    // A product with a 32-bit factor comes out 33 places higher, which the powers allow for.
    constexpr uint32_t kOne = 0x80000000;
    constexpr __m128i kFactors{times_x_to_the(128 * kBlocks + 64 - 33, kOne),
                               times_x_to_the(128 * kBlocks - 33, kOne)};
    return _mm_clmulepi64_si128(block, kFactors, 0x00) ^ _mm_clmulepi64_si128(block, kFactors, 0x11);
  }

  // Table n gives the remainder of a byte that n zero bytes follow.
  static constexpr auto kTables = [] {
    std::array<std::array<uint32_t, 256>, 8> tables{};
    for (uint32_t byte = 0; byte < 256; ++byte) {
      uint32_t remainder = byte;
      for (auto& table : tables) table[byte] = remainder = times_x_to_the(8, remainder);
    }
    return tables;
  }();
};

}  // namespace cortado
