#include "lab/sweep/grid.h"

#include <gmock/gmock.h>

#include "lab/error.h"
#include "lab/sweep/csv.h"

namespace cortado::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> spellings(const Axis& axis) {
  std::vector<std::string> all;
  for (const Choice& choice : axis.choices) all.push_back(choice.spelling());
  return all;
}

TEST(Grid, ReadsListsOfNumbersAndSizes) {
  EXPECT_THAT(spellings(parse_axis("-XX:CompileThreshold=10,100")),
              ElementsAre("-XX:CompileThreshold=10", "-XX:CompileThreshold=100"));
  const Axis sizes = parse_axis("-Xmn8m,1g");
  EXPECT_THAT(spellings(sizes), ElementsAre("-Xmn8m", "-Xmn1g"));
  EXPECT_EQ(sizes.name, "Xmn");
  EXPECT_EQ(sizes.choices[0].number, 8 << 20);
  EXPECT_EQ(parse_axis("-XX:MaxRAMPercentage=2.5,10").choices[0].number, 2.5);
}

TEST(Grid, ReadsBothStatesOfASwitchInTheOrderGiven) {
  EXPECT_THAT(spellings(parse_axis("-XX:+-UseTLAB")), ElementsAre("-XX:+UseTLAB", "-XX:-UseTLAB"));
  EXPECT_THAT(spellings(parse_axis("-XX:-+UseTLAB")), ElementsAre("-XX:-UseTLAB", "-XX:+UseTLAB"));
}

TEST(Grid, KeepsCommasThatBelongToAValue) {
  for (const std::string option : {"-XX:CompileCommand=exclude,A.b", "-Dsizes=1,2", "-Xlog:gc,class+load",
                                   "--add-modules=a,b", "-XX:HeapDumpPath=1,2", "-XX:CompileOnly=A.b,C.d",
                                   "-Xbootclasspath/a:1,2", "-Xmx1g", "-XX:-Inline"}) {
    EXPECT_THAT(spellings(parse_axis(option)), ElementsAre(option));
  }
}

TEST(Grid, ReadsAlternatives) {
  const Axis axis = parse_alternatives("| -Xint '-Da=x | y' | --add-modules a,b -cp lib");
  ASSERT_EQ(axis.choices.size(), 3U);
  EXPECT_EQ(axis.choices[0].spelling(), "default");
  EXPECT_THAT(axis.choices[1].options, ElementsAre("-Xint", "-Da=x | y"));
  EXPECT_THAT(axis.choices[2].options, ElementsAre("--add-modules=a,b", "--class-path=lib"));
  EXPECT_THAT([] { parse_alternatives("-Xint|-Xcomp"); }, ThrowsMessage<Error>(HasSubstr("' | ' between")));
  EXPECT_THAT([] { parse_alternatives("-Xint | Main"); }, ThrowsMessage<Error>(HasSubstr("'Main'")));
}

TEST(Grid, PointsKeepTheOrderOfOptions) {
  const Grid grid = {parse_axis("-Xmn8m,64m"), parse_axis("-ea"), parse_axis("-XX:+-UseTLAB")};
  const std::vector<Point> points = points_of(grid);
  ASSERT_EQ(points.size(), 4U);
  EXPECT_THAT(options_at(grid, points[1]), ElementsAre("-Xmn8m", "-ea", "-XX:-UseTLAB"));
  EXPECT_EQ(label_at(grid, points[2]), "-Xmn64m -XX:+UseTLAB");
}

TEST(Grid, IsRefusedPastTheLimitWithoutBeingBuilt) {
  const Axis axis = parse_axis("-XX:+-UseTLAB");
  EXPECT_EQ(points_of(Grid(8, axis)).size(), 256U);
  EXPECT_THAT([&] { points_of(Grid(9, axis)); },
              ThrowsMessage<Error>(HasSubstr("512 points, and the limit is 256")));
  EXPECT_THROW(points_of(Grid(64, axis)), Error);
}

TEST(Csv, QuotesAsTheRfcSays) {
  EXPECT_EQ(csv_row({"a", "", "b,c", "say \"x\"", "two\nlines", "a\\b"}),
            "a,,\"b,c\",\"say \"\"x\"\"\",\"two\nlines\",a\\b\r\n");
}

TEST(Csv, KeepsFormulasAsText) {
  EXPECT_EQ(csv_row({"=1+1", "-Xint", "+a", "@b", " =c", "\t=d", "=f(1,2)", "a;=b", "1e-05"}),
            "'=1+1,'-Xint,'+a,'@b,' =c,\"'\t=d\",\"'=f(1,2)\",\"a;=b\",1e-05\r\n");
}

}  // namespace
}  // namespace cortado::lab
