#include "support/modified_utf8.h"

#include <gtest/gtest.h>

#include <numeric>

namespace cortado {
namespace {

using namespace std::string_view_literals;

std::vector<uint16_t> decoded(std::string_view text) {
  std::vector<uint16_t> units(utf16_length(text));
  decode_to_utf16(text, units.data());
  return units;
}

TEST(ModifiedUtf8, NulAndSurrogatesHaveTheirOwnForms) {
  EXPECT_EQ(to_modified_utf8(std::vector<uint16_t>{'a', 0, 0xe9, 0xd83d, 0xde00}),
            "a\xc0\x80\xc3\xa9\xed\xa0\xbd\xed\xb8\x80");
}

TEST(ModifiedUtf8, EveryUnitSurvivesARoundTrip) {
  std::vector<uint16_t> units(65536);
  std::iota(units.begin(), units.end(), 0);
  const std::string text = to_modified_utf8(units);
  EXPECT_TRUE(is_valid_modified_utf8(text));
  EXPECT_TRUE(decoded(text) == units);
  EXPECT_FALSE(is_latin1(text));
}

TEST(ModifiedUtf8, Latin1SurvivesARoundTrip) {
  std::vector<uint8_t> characters(256);
  std::iota(characters.begin(), characters.end(), 1);
  const std::string text = to_modified_utf8(characters);
  ASSERT_TRUE(is_latin1(text));
  std::vector<uint8_t> again(utf16_length(text));
  decode_to_latin1(text, again.data());
  EXPECT_EQ(again, characters);
  EXPECT_FALSE(is_latin1("\xc4\x80"));
}

TEST(ModifiedUtf8, ABadSequenceIsFoundAtAnyPosition) {
  for (const std::string_view bad :
       {"\0"sv, "\x80"sv, "\xc3"sv, "\xe2\x82"sv, "\xf0\x9f\x98\x80"sv, "\xc1\x81"sv, "\xe0\x80\x80"sv}) {
    for (size_t at = 0; at <= 20; ++at) {
      const std::string text = std::string(20, 'x').insert(at, bad);
      EXPECT_FALSE(is_valid_modified_utf8(text)) << at;
      EXPECT_FALSE(is_ascii(text)) << at;
    }
  }
  EXPECT_TRUE(is_ascii(std::string(20, '\x7f')));
  EXPECT_TRUE(is_valid_modified_utf8("\xc1\x81", OverlongForms::kAllowed));
  EXPECT_FALSE(is_valid_modified_utf8("\x80", OverlongForms::kAllowed));
}

TEST(ModifiedUtf8, StrayBytesDecodeAsLatin1) {
  EXPECT_EQ(decoded("\xe9x\xe2\x82"), (std::vector<uint16_t>{0xe9, 'x', 0xe2, 0x82}));
}

TEST(ModifiedUtf8, BecomesStandardUtf8) {
  EXPECT_EQ(to_utf8("a\xc3\xa9\xed\xa0\xbd\xed\xb8\x80"), "a\u00e9\U0001F600");
  EXPECT_EQ(to_utf8("\xc0\x80"), std::string(1, '\0'));
  EXPECT_EQ(to_utf8("\xed\xa0\xbdx"), "\uFFFDx");
}

}  // namespace
}  // namespace cortado
