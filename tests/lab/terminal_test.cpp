#include "lab/terminal.h"

#include <gtest/gtest.h>

namespace cortado::lab {
namespace {

TEST(Terminal, ControlCharactersBecomeText) {
  EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9b\xc2\xb5"), "a\\x1b[2J\\x0a\\x9b\xc2\xb5");
  EXPECT_EQ(printable_lines("a\r\n\tb"), "a\\x0d\n\tb");
}

TEST(Terminal, QuantitiesHaveThreeDigits) {
  EXPECT_EQ(format_seconds(0.01234), "12.3 ms");
  EXPECT_EQ(format_seconds(0.9999), "1.00 s");
  EXPECT_EQ(format_seconds(2.5e-9), "2.50 ns");
  EXPECT_EQ(format_bytes(45 << 20), "45.0 MiB");
}

TEST(Terminal, ColumnsAlignByCharacters) {
  Table table({{"Name", Table::Align::kLeft}, {"N"}});
  table.add_row(
      {"gr\xc3\xb6\xc3\x9f"
       "er",
       "10"});
  table.add_row({"\t"});
  EXPECT_EQ(table.text(),
            "Name     N\ngr\xc3\xb6\xc3\x9f"
            "er  10\n\\x09\n");
}

}  // namespace
}  // namespace cortado::lab
