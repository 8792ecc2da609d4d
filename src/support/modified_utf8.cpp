#include "support/modified_utf8.h"

#include <cstring>
#include <vector>

namespace cortado {
namespace {

struct Decoded {
  uint16_t unit;
  size_t size;
};

Decoded decode_at(std::string_view text, size_t at) {
  const auto byte = [&](size_t i) { return static_cast<uint8_t>(text[at + i]); };
  const auto continues = [&](size_t i) { return at + i < text.size() && (byte(i) & 0xc0) == 0x80; };
  if ((byte(0) & 0xe0) == 0xc0 && continues(1)) {
    return {static_cast<uint16_t>((byte(0) & 0x1f) << 6 | (byte(1) & 0x3f)), 2};
  }
  if ((byte(0) & 0xf0) == 0xe0 && continues(1) && continues(2)) {
    return {static_cast<uint16_t>((byte(0) & 0x0f) << 12 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f)), 3};
  }
  return {byte(0), 1};
}

template <typename Visitor>
void for_each_unit(std::string_view text, Visitor visit) {
  for (size_t at = 0; at < text.size();) {
    const Decoded decoded = decode_at(text, at);
    visit(decoded.unit);
    at += decoded.size;
  }
}

size_t encoded_size(uint16_t unit) {
  if (unit != 0 && unit < 0x80) return 1;
  return unit < 0x800 ? 2 : 3;
}

template <typename Unit>
std::string encode(std::span<const Unit> units) {
  std::string text;
  text.reserve(units.size());
  for (const uint16_t unit : units) {
    const size_t size = encoded_size(unit);
    if (size == 1) {
      text += static_cast<char>(unit);
      continue;
    }
    if (size == 3) text += static_cast<char>(0xe0 | unit >> 12);
    text += static_cast<char>(size == 3 ? 0x80 | (unit >> 6 & 0x3f) : 0xc0 | unit >> 6);
    text += static_cast<char>(0x80 | (unit & 0x3f));
  }
  return text;
}

// The length of the leading run of bytes from 1 to 127.
size_t ascii_prefix(std::string_view text) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  size_t at = 0;
  for (; at + 8 <= text.size(); at += 8) {
    uint64_t word;
    std::memcpy(&word, text.data() + at, 8);
    // Subtracting one sets the top bit of a zero byte.
    if (((word | (word - kOnes)) & kOnes * 0x80) != 0) break;
  }
  while (at < text.size() && static_cast<int8_t>(text[at]) > 0) ++at;
  return at;
}

}  // namespace

bool is_valid_modified_utf8(std::string_view text, OverlongForms overlong) {
  for (size_t at = ascii_prefix(text); at < text.size();) {
    const Decoded decoded = decode_at(text, at);
    const bool may_be_longer = decoded.size > 1 && overlong == OverlongForms::kAllowed;
    if (decoded.size != encoded_size(decoded.unit) && !may_be_longer) return false;
    at += decoded.size;
  }
  return true;
}

bool is_ascii(std::string_view text) { return ascii_prefix(text) == text.size(); }

size_t utf16_length(std::string_view text) {
  size_t length = ascii_prefix(text);
  for_each_unit(text.substr(length), [&](uint16_t) { ++length; });
  return length;
}

bool is_latin1(std::string_view text) {
  uint16_t all_bits = 0;
  for_each_unit(text.substr(ascii_prefix(text)), [&](uint16_t unit) { all_bits |= unit; });
  return all_bits <= 0xff;
}

void decode_to_utf16(std::string_view text, uint16_t* out) {
  for_each_unit(text, [&](uint16_t unit) { *out++ = unit; });
}

void decode_to_latin1(std::string_view text, uint8_t* out) {
  const size_t copied = text.copy(reinterpret_cast<char*>(out), ascii_prefix(text));
  out += copied;
  for_each_unit(text.substr(copied), [&](uint16_t unit) { *out++ = static_cast<uint8_t>(unit); });
}

std::string to_modified_utf8(std::span<const uint16_t> utf16) { return encode(utf16); }

std::string to_modified_utf8(std::span<const uint8_t> latin1) {
  const std::string_view bytes(reinterpret_cast<const char*>(latin1.data()), latin1.size());
  return is_ascii(bytes) ? std::string(bytes) : encode(latin1);
}

std::string to_utf8(std::string_view text) {
  std::vector<uint16_t> units(utf16_length(text));
  decode_to_utf16(text, units.data());
  const auto is_half = [&](size_t i, uint16_t kind) {
    return i < units.size() && (units[i] & 0xfc00) == kind;
  };
  std::string utf8;
  for (size_t i = 0; i < units.size(); ++i) {
    if (is_half(i, 0xd800) && is_half(i + 1, 0xdc00)) {
      const uint32_t point = 0x10000 + ((units[i] & 0x3ffU) << 10) + (units[i + 1] & 0x3ffU);
      utf8 += static_cast<char>(0xf0 | point >> 18);
      for (const int shift : {12, 6, 0}) utf8 += static_cast<char>(0x80 | (point >> shift & 0x3f));
      ++i;
    } else if (is_half(i, 0xd800) || is_half(i, 0xdc00)) {
      utf8 += "\uFFFD";
    } else {
      utf8 +=
          units[i] == 0 ? std::string(1, '\0') : to_modified_utf8(std::span<const uint16_t>(&units[i], 1));
    }
  }
  return utf8;
}

}  // namespace cortado
