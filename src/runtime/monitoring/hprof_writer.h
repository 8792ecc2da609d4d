// The framing of an HPROF 1.0.2 file: its header, records and heap segments, all big-endian.
//
// It streams through one buffer and never seeks. After a failed write it drops the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "classfile/types.h"
#include "support/bits.h"

namespace cortado {

enum class HprofTag : uint8_t {
  kString = 0x01,
  kLoadClass = 0x02,
  kFrame = 0x04,
  kTrace = 0x05,
  kHeapSegment = 0x1c,
  kHeapEnd = 0x2c,
};

// Of the entries within a heap segment.
enum class HprofEntry : uint8_t {
  kJniGlobalRoot = 0x01,
  kJniLocalRoot = 0x02,
  kFrameRoot = 0x03,
  kSystemClassRoot = 0x05,
  kMonitorRoot = 0x07,
  kThreadRoot = 0x08,
  kClass = 0x20,
  kInstance = 0x21,
  kObjectArray = 0x22,
  kPrimitiveArray = 0x23,
  kUnknownRoot = 0xff,
};

constexpr uint8_t hprof_code_of(BasicType type) {
  // The primitives have the codes of the newarray instruction.
  return type == BasicType::kReference ? 2 : static_cast<uint8_t>(type) + 4;
}

class HprofWriter {
 public:
  static constexpr size_t kBufferSize = 256 * KiB;
  // A segment's length has 32 bits.
  static constexpr size_t kLargestEntry = UINT32_MAX - 2 * kBufferSize;

  // Writes the header. Identifiers take four bytes.
  HprofWriter(int descriptor, int64_t epoch_millis);

  // `size` bytes must follow each.
  void begin(HprofTag tag, size_t size);
  void begin(HprofEntry entry, size_t size);

  template <typename... Numbers>
  void put(Numbers... numbers) {
    (put_elements(&numbers, sizeof numbers, 1), ...);
  }
  // From the machine's byte order.
  void put_elements(const void* elements, size_t element_size, size_t count);

  // Returns the errno of the first write that failed, or zero.
  [[nodiscard]] int finish();
  uint64_t size() const { return flushed_ + used_; }

 private:
  void flush();

  int descriptor_;
  int error_ = 0;
  uint64_t flushed_ = 0;
  std::vector<uint8_t> buffer_;
  size_t used_ = 0;
  // Where the body of the last segment starts, while it is in the buffer and can still grow.
  std::optional<size_t> open_segment_;
};

}  // namespace cortado
