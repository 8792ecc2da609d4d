// Comparing, searching, hashing and recoding the arrays behind strings.
#include "runtime/known.h"
#include "runtime/leaves/array_loops.h"
#include "runtime/leaves/bind_leaf.h"
#include "runtime/leaves/move_elements.h"

namespace cortado {
namespace {

using Latin1 = uint8_t;
using Utf16 = uint16_t;

constexpr int32_t kNotFound = -1;
constexpr Utf16 kBeyondAscii = 0xff80;
constexpr Utf16 kBeyondLatin1 = 0xff00;

// A byte array holds either kind of character.
template <typename Char, typename ArrayType>
std::span<Char> text_of(ArrayType* array) {
  const auto elements = array->elements();
  return {reinterpret_cast<Char*>(elements.data()), elements.size_bytes() / sizeof(Char)};
}

// Comparing and searching.

template <int kWidth>
bool equals(ByteArray* left, ByteArray* right) {
  return left->length() == right->length() &&
         are_equal<kWidth>(left->elements().data(), right->elements().data(), left->length());
}

template <int kWidth, typename Char>
int32_t compare(ByteArray* left_array, ByteArray* right_array) {
  const auto left = text_of<Char>(left_array);
  const auto right = text_of<Char>(right_array);
  const size_t common = std::min(left.size(), right.size());
  const size_t at = first_difference<kWidth>(left.data(), right.data(), common);
  return at < common ? left[at] - right[at] : static_cast<int32_t>(left.size() - right.size());
}

template <int kWidth, typename Char>
int32_t hash(ByteArray* array) {
  const auto text = text_of<Char>(array);
  return polynomial_hash<kWidth>(0, text.data(), text.size());
}

template <int kWidth, typename Char>
OrDecline<int32_t> index_of_char(ByteArray* array, int32_t wanted, int32_t from, int32_t end) {
  const auto text = text_of<Char>(array);
  if (from < 0 || from > end || !is_within(0, end, text.size())) return kDecline;
  if (sizeof(Char) > 1 && wanted != static_cast<Char>(wanted)) return kNotFound;
  const int32_t at = from + first_equal_to<kWidth>(static_cast<Char>(wanted), text.data() + from, end - from);
  return at < end ? at : kNotFound;
}

// Compares in full only where both the first and the last character match.
template <int kWidth, typename Char, typename PatternChar>
int32_t search(std::span<Char> text, std::span<PatternChar> pattern, size_t from) {
  if (pattern.size() > text.size()) return kNotFound;
  const size_t starts = text.size() - pattern.size() + 1;
  const auto ends_match = [first = Char{pattern.front()}, last = Char{pattern.back()}](auto head, auto tail) {
    return (head == first) & (tail == last);
  };
  for (size_t at = from; at < starts; ++at) {
    at += first_where<kWidth>(starts - at, ends_match, &text[at], &text[at + pattern.size() - 1]);
    if (at < starts && are_equal<kWidth>(&text[at], pattern.data(), pattern.size()))
      return static_cast<int32_t>(at);
  }
  return kNotFound;
}

template <int kWidth, typename Char, typename PatternChar>
OrDecline<int32_t> index_of(ByteArray* text_array, int32_t length, ByteArray* pattern_array,
                            int32_t pattern_length, int32_t from) {
  const auto text = text_of<Char>(text_array);
  const auto pattern = text_of<PatternChar>(pattern_array);
  if (from < 0 || pattern_length == 0) return kDecline;
  if (!is_within(0, length, text.size()) || !is_within(0, pattern_length, pattern.size())) return kDecline;
  return search<kWidth>(text.first(length), pattern.first(pattern_length), from);
}

constinit KnownField<ByteArray> string_value{known::string, "value"};
constinit KnownField<int8_t> string_coder{known::string, "coder"};

// Calls `action` with the characters of a string, whichever kind they are.
bool with_text(String* string, auto action) {
  ByteArray* array = string_value.get(string).get();
  return string_coder.get(string) == 0 ? action(text_of<Latin1>(array)) : action(text_of<Utf16>(array));
}

template <int kWidth>
bool region_matches(This<String> string, int32_t from, String* other, int32_t other_from, int32_t count) {
  return with_text(string.pointer, [&](auto text) {
    return with_text(other, [&](auto other_text) {
      if ((from | other_from) < 0) return false;
      if (int64_t{from} + count > std::ssize(text) || int64_t{other_from} + count > std::ssize(other_text))
        return false;
      return count <= 0 || are_equal<kWidth>(&text[from], &other_text[other_from], count);
    });
  });
}

template <int kWidth>
bool starts_with(This<String> string, String* prefix, int32_t from) {
  return with_text(string.pointer, [&](auto text) {
    return with_text(prefix, [&](auto start) {
      if (sizeof(start[0]) > sizeof(text[0]) || !is_within(from, start.size(), text.size())) return false;
      return are_equal<kWidth>(text.data() + from, start.data(), start.size());
    });
  });
}

// Recoding.

template <int kWidth>
OrDecline<bool> has_negatives(ByteArray* array, int32_t from, int32_t count) {
  if (!is_within(from, count, array->length())) return kDecline;
  const auto is_negative = [](auto byte) { return byte < 0; };
  return first_where<kWidth>(count, is_negative, array->elements().data() + from) <
         static_cast<size_t>(count);
}

template <int kWidth, typename Target>
OrDecline<Done> inflate(ByteArray* source_array, int32_t from, Target* target_array, int32_t to,
                        int32_t count) {
  const auto source = text_of<Latin1>(source_array);
  const auto target = text_of<Utf16>(target_array);
  if (!is_within(from, count, source.size()) || !is_within(to, count, target.size())) return kDecline;
  if (static_cast<Array*>(source_array) == target_array) return kDecline;
  convert_elements<kWidth>(target.data() + to, source.data() + from, count);
  return Done{};
}

// Stops before the first character that has any of kBadBits, and returns how many it wrote.
template <int kWidth, typename Source, Utf16 kBadBits>
OrDecline<int32_t> narrow(Source* source_array, int32_t from, ByteArray* target_array, int32_t to,
                          int32_t count) {
  const auto source = text_of<Utf16>(source_array);
  const auto target = text_of<Latin1>(target_array);
  if (!is_within(from, count, source.size()) || !is_within(to, count, target.size())) return kDecline;
  if (static_cast<Array*>(source_array) == target_array) return kDecline;
  const size_t good = first_with_any_of<kWidth>(kBadBits, source.data() + from, count);
  convert_elements<kWidth>(target.data() + to, source.data() + from, good);
  return static_cast<int32_t>(good);
}

template <int kWidth, typename Source>
OrDecline<int32_t> compress(Source* source, int32_t from, ByteArray* target, int32_t to, int32_t count) {
  const OrDecline<int32_t> written = narrow<kWidth, Source, kBeyondLatin1>(source, from, target, to, count);
  if (!written) return kDecline;
  return *written == count ? count : 0;
}

template <int kWidth>
OrDecline<Done> get_chars(ByteArray* array, int32_t from, int32_t end, CharArray* target, int32_t to) {
  if (from >= end) return Done{};
  const auto text = text_of<Utf16>(array);
  if (from < 0 || !is_within(0, end, text.size()) || !is_within(to, end - from, target->length()))
    return kDecline;
  move_elements<kWidth>(target->elements().data() + to, text.data() + from, (end - from) * sizeof(Utf16));
  return Done{};
}

template <int kWidth>
constexpr std::array kString = {
    bind_leaf<region_matches<kWidth>, kWidth>("regionMatches"),
    bind_leaf<starts_with<kWidth>, kWidth>("startsWith"),
};

template <int kWidth>
constexpr std::array kLatin1 = {
    bind_leaf<equals<kWidth>, kWidth>("equals"),
    bind_leaf<compare<kWidth, Latin1>, kWidth>("compareTo"),
    bind_leaf<hash<kWidth, Latin1>, kWidth>("hashCode"),
    bind_leaf<index_of_char<kWidth, Latin1>, kWidth>("indexOfChar"),
    bind_leaf<index_of<kWidth, Latin1, Latin1>, kWidth>("indexOf"),
    bind_leaf<inflate<kWidth, CharArray>, kWidth>("inflate"),
    bind_leaf<inflate<kWidth, ByteArray>, kWidth>("inflate"),
};

template <int kWidth>
constexpr std::array kUtf16 = {
    bind_leaf<compare<kWidth, Utf16>, kWidth>("compareTo"),
    bind_leaf<hash<kWidth, Utf16>, kWidth>("hashCode"),
    bind_leaf<index_of_char<kWidth, Utf16>, kWidth>("indexOfChar"),
    bind_leaf<index_of<kWidth, Utf16, Utf16>, kWidth>("indexOfUnsafe"),
    bind_leaf<index_of<kWidth, Utf16, Latin1>, kWidth>("indexOfLatin1Unsafe"),
    bind_leaf<compress<kWidth, CharArray>, kWidth>("compress"),
    bind_leaf<compress<kWidth, ByteArray>, kWidth>("compress"),
    bind_leaf<get_chars<kWidth>, kWidth>("getChars"),
};

template <int kWidth>
constexpr std::array kStringCoding = {
    bind_leaf<has_negatives<kWidth>, kWidth>("hasNegatives"),
    bind_leaf<narrow<kWidth, ByteArray, kBeyondLatin1>, kWidth>("implEncodeISOArray"),
    bind_leaf<narrow<kWidth, CharArray, kBeyondAscii>, kWidth>("implEncodeAsciiArray"),
};

template <int kWidth>
constexpr std::array kIsoEncoder = {
    bind_leaf<narrow<kWidth, CharArray, kBeyondLatin1>, kWidth>("implEncodeISOArray")};

}  // namespace

LeafTable string_leaves() { return uses_avx2() ? kString<kAvx2> : kString<kSse2>; }
LeafTable latin1_leaves() { return uses_avx2() ? kLatin1<kAvx2> : kLatin1<kSse2>; }
LeafTable utf16_leaves() { return uses_avx2() ? kUtf16<kAvx2> : kUtf16<kSse2>; }
LeafTable string_coding_leaves() { return uses_avx2() ? kStringCoding<kAvx2> : kStringCoding<kSse2>; }
LeafTable iso_encoder_leaves() { return uses_avx2() ? kIsoEncoder<kAvx2> : kIsoEncoder<kSse2>; }

}  // namespace cortado
