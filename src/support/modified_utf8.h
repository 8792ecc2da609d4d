// The text encoding of class files and JNI (JVMS 4.4.7): NUL takes two bytes, and each half of a
// surrogate pair is encoded by itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cortado {

// Class files before version 48 may spell a character in more bytes than it needs.
enum class OverlongForms : uint8_t { kRejected, kAllowed };

bool is_valid_modified_utf8(std::string_view text, OverlongForms overlong = OverlongForms::kRejected);

// Whether each byte is a character by itself.
bool is_ascii(std::string_view text);

// Decoding never reads outside `text`. JNI callers pass unchecked bytes, so a byte that starts no
// well-formed sequence stands for the Latin-1 character of its value.
size_t utf16_length(std::string_view text);
bool is_latin1(std::string_view text);
// Both write utf16_length(text) elements; the second requires is_latin1(text).
void decode_to_utf16(std::string_view text, uint16_t* out);
void decode_to_latin1(std::string_view text, uint8_t* out);

// Standard UTF-8, for other programs to read. Half a surrogate pair becomes U+FFFD.
std::string to_utf8(std::string_view text);

std::string to_modified_utf8(std::span<const uint16_t> utf16);
std::string to_modified_utf8(std::span<const uint8_t> latin1);

}  // namespace cortado
