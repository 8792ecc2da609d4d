// Builds the packed, little-endian records that perf and gdb read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cortado {

class RecordBytes {
 public:
  template <typename... Fields>
  RecordBytes& add(const Fields&... fields) {
    (append({reinterpret_cast<const char*>(&fields), sizeof fields}), ...);
    return *this;
  }
  RecordBytes& add_string(std::string_view text) { return append(text).add('\0'); }
  // Unsigned LEB128.
  RecordBytes& add_varying(uint32_t number) {
    for (; number >= 0x80; number >>= 7) add(static_cast<uint8_t>(number | 0x80));
    return add(static_cast<uint8_t>(number));
  }
  RecordBytes& append(std::string_view bytes) {
    bytes_ += bytes;
    return *this;
  }
  RecordBytes& pad_to(size_t multiple) {
    bytes_.append(-bytes_.size() % multiple, '\0');
    return *this;
  }

  uint32_t size() const { return static_cast<uint32_t>(bytes_.size()); }
  operator std::string_view() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace cortado
