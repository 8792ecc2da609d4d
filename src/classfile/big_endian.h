// Numbers as class files store them: big-endian and unaligned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "classfile/types.h"

namespace cortado {

inline uint16_t load_u2(const uint8_t* at) {
  uint16_t value;
  std::memcpy(&value, at, sizeof(value));
  return __builtin_bswap16(value);
}

inline uint32_t load_u4(const uint8_t* at) {
  uint32_t value;
  std::memcpy(&value, at, sizeof(value));
  return __builtin_bswap32(value);
}

inline int16_t load_s2(const uint8_t* at) { return static_cast<int16_t>(load_u2(at)); }
inline int32_t load_s4(const uint8_t* at) { return static_cast<int32_t>(load_u4(at)); }

// A two-byte item read in place, which converts to T. Tables of these need no copying.
template <typename T>
struct BigEndian16 {
  uint8_t bytes[2];

  T get() const { return T{load_u2(bytes)}; }
  operator T() const { return get(); }
};

// Reads items in order. Past the end it yields zeros and remembers, so a caller checks
// `truncated()` once per structure instead of once per item.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  uint8_t u1() { return advance(1) ? next_[-1] : 0; }
  uint16_t u2() { return advance(2) ? load_u2(next_ - 2) : 0; }
  uint32_t u4() { return advance(4) ? load_u4(next_ - 4) : 0; }
  CpIndex index() { return CpIndex{u2()}; }

  template <typename Row>
  std::span<const Row> table(size_t count) {
    static_assert(alignof(Row) == 1);
    const auto* rows = reinterpret_cast<const Row*>(next_);
    return {rows, advance(count * sizeof(Row)) ? count : 0};
  }
  Bytes bytes(size_t count) { return table<uint8_t>(count); }

  const uint8_t* position() const { return next_; }
  size_t remaining() const { return end_ - next_; }
  bool truncated() const { return truncated_; }

 private:
  bool advance(size_t count) {
    if (count > remaining()) [[unlikely]] {
      truncated_ = true;
      next_ = end_;
      return false;
    }
    next_ += count;
    return true;
  }

  const uint8_t* next_;
  const uint8_t* end_;
  bool truncated_ = false;
};

}  // namespace cortado
