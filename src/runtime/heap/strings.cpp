#include "runtime/heap/strings.h"

#include <algorithm>
#include <span>

#include "runtime/heap/allocation.h"
#include "runtime/heap/string_contents.h"
#include "runtime/known.h"
#include "runtime/threads/thread.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

constexpr char16_t kMaxLatin1 = 0xff;

constinit KnownField<ByteArray> value_field{known::string, "value"};
constinit KnownField<Coder> coder_field{known::string, "coder"};

// `fill` receives the characters to write: bytes for Latin-1, and 16-bit units for UTF-16.
template <typename Char, typename Fill>
Result<Ref<String>> make_string(Thread& thread, size_t length, Fill fill) {
  const HandleScope scope(thread);
  const auto size = static_cast<int32_t>(std::min<size_t>(length * sizeof(Char), INT32_MAX));
  const Handle<Array> value = thread.root(TRY(new_primitive_array(thread, BasicType::kByte, size)));
  fill(reinterpret_cast<Char*>(value->data(BasicType::kByte)));
  const Ref<Object> string = TRY(new_instance(thread, *known::string.if_loaded()));
  value_field.set(string, value.get().as<ByteArray>());
  coder_field.set(string, sizeof(Char) == 1 ? Coder::kLatin1 : Coder::kUtf16);
  return string.as<String>();
}

template <typename Char>
std::span<const Char> characters_in(std::string_view bytes) {
  return {reinterpret_cast<const Char*>(bytes.data()), bytes.size() / sizeof(Char)};
}

template <typename Action>
auto with_characters(Ref<String> string, Action action) {
  const auto [bytes, coder] = contents_of(string);
  return coder == Coder::kLatin1 ? action(characters_in<uint8_t>(bytes))
                                 : action(characters_in<uint16_t>(bytes));
}

}  // namespace

StringContents contents_of(Ref<String> string) {
  const std::span<int8_t> bytes = value_field.get(string)->elements();
  return {{reinterpret_cast<const char*>(bytes.data()), bytes.size()}, coder_field.get(string)};
}

Result<Ref<String>> new_string(Thread& thread, std::string_view modified_utf8) {
  if (is_ascii(modified_utf8)) {
    return make_string<char>(thread, modified_utf8.size(),
                             [&](char* out) { std::ranges::copy(modified_utf8, out); });
  }
  const size_t length = utf16_length(modified_utf8);
  if (is_latin1(modified_utf8)) {
    return make_string<uint8_t>(thread, length, [&](uint8_t* out) { decode_to_latin1(modified_utf8, out); });
  }
  return make_string<uint16_t>(thread, length, [&](uint16_t* out) { decode_to_utf16(modified_utf8, out); });
}

Result<Ref<String>> new_string(Thread& thread, std::u16string_view text) {
  const auto copy = [&](auto* out) { std::ranges::copy(text, out); };
  if (std::ranges::all_of(text, [](char16_t unit) { return unit <= kMaxLatin1; })) {
    return make_string<uint8_t>(thread, text.size(), copy);
  }
  return make_string<char16_t>(thread, text.size(), copy);
}

std::string to_modified_utf8(Ref<String> string) {
  return with_characters(string, [](auto characters) { return to_modified_utf8(characters); });
}

std::u16string to_utf16(Ref<String> string) {
  return with_characters(
      string, [](auto characters) { return std::u16string(characters.begin(), characters.end()); });
}

int32_t length_of(Ref<String> string) {
  return with_characters(string, [](auto characters) { return static_cast<int32_t>(characters.size()); });
}

}  // namespace cortado
