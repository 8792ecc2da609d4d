#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "lab/explain/columns.h"
#include "lab/explain/listing.h"
#include "lab/explain/sources.h"

namespace cortado::lab {
namespace {

using testing::ElementsAre;

TEST(SourceLines, EndAsJavacEndsThem) {
  EXPECT_THAT(split_source_lines("a\r\n\nb\rc\n\rx\ty"), ElementsAre("a", "", "b", "c", "", "x   y"));
}

TEST(Columns, WrapAtSpacesAndNeverWithinACharacter) {
  EXPECT_THAT(wrap("alpha beta gamma", 11), ElementsAre("alpha beta", "    gamma"));
  EXPECT_THAT(wrap("ééééé", 3), ElementsAre("ééé", "éé"));
  EXPECT_EQ(side_by_side({{"é", "b"}, {"hidden"}, {"\x1b"}}, {3, 0, 5}, " | "), "é   | \\x1b\nb   |\n");
}

TEST(Columns, TheWidestGiveWayFirst) {
  std::vector<size_t> widths = {10, 60, 40};
  fit_widths(widths, 80);
  EXPECT_THAT(widths, ElementsAre(10, 35, 35));
}

TEST(Listing, GivesEachBytecodeToAnInstructionOfItsLineOrARowOfItsOwn) {
  const Json method = R"({"source": {"lines": {"1": "x = a + 1;"}},
    "bytecode": [{"bci": 0, "line": 1, "text": "iload_0"}, {"bci": 1, "line": 1, "text": "iadd"}, {"bci": 2, "line": 1, "text": "istore_1"},
                 {"bci": 3, "line": 2, "text": "nop"}, {"bci": 4, "line": 2, "text": "nop"}, {"bci": 5, "line": 3, "text": "invokestatic A.f:()V"}],
    "slot_code": [{"bci": 1, "text": "0: add", "samples": 4}, {"bci": 5, "text": "1: call", "samples": 0}]})"_json;
  const std::vector<ListingRow> rows = list_method(method, nullptr);
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0].source, "1   x = a + 1;");
  EXPECT_THAT(rows[0].bytecode, ElementsAre("0: iload_0", "1: iadd", "2: istore_1"));
  EXPECT_EQ(rows[0].samples, 4U);
  EXPECT_EQ(rows[1].source, "line 2");
  EXPECT_THAT(rows[1].bytecode, ElementsAre("3: nop", "4: nop"));
  EXPECT_EQ(rows[1].slot_code, "");
  EXPECT_THAT(rows[2].bytecode, ElementsAre("5: invokestatic A.f"));
}

}  // namespace
}  // namespace cortado::lab
