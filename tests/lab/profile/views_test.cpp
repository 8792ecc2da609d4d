// Reading a profile, and each way of adding it up.
#include <gmock/gmock.h>

#include "lab/files.h"
#include "lab/profile/flame_graph.h"
#include "lab/profile/hot_spots.h"
#include "tests/lab/lab_fixture.h"
#include "tests/lab/profile/small_profile.h"

namespace cortado::lab {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

Profile read_nodes(const std::string& nodes) {
  const TemporaryFolder folder;
  write_file(folder.file("p"), R"({"unit":"nanoseconds","interval":1000000,"process_cpu_nanos":9,"nodes":)" +
                                   nodes + R"(,"frames":[
      {"kind":"unwalkable","class":"","name":""},
      {"kind":"inlined","class":"A","name":"f","descriptor":"()V","file":"A.java","line":5},
      {"kind":"activity","class":"","name":"compiled code"},
      {"kind":"activity","class":"","name":"compiler"}]})");
  return read_profile(folder.file("p"));
}

TEST(ReadProfile, GivesOnlyTheVmsWorkAFrameOfItsOwn) {
  const Profile profile = read_nodes("[[0,0,1,1000],[0,1,0,0],[1,2,2,2000],[1,3,4,4000]]");
  EXPECT_EQ(to_lines(collapse(profile)), "A.f_[i] 2\nA.f_[i];[compiler] 4\n[unwalkable] 1\n");
  EXPECT_EQ(profile.samples, 7);
  EXPECT_EQ(profile.unwalkable_samples, 1);
  EXPECT_DOUBLE_EQ(profile.interval, 0.001);
}

TEST(ReadProfile, RefusesABrokenTree) {
  EXPECT_THAT(refusal_of([] { read_nodes("[[0,0,0,0],[1,1,1,1]]"); }), HasSubstr("before its parent"));
  EXPECT_THAT(refusal_of([] { read_nodes("[[0,9,1,1]]"); }), HasSubstr("has no frame"));
  EXPECT_THAT(refusal_of([] { read_nodes("[[0]]"); }), HasSubstr("is not a profile"));
}

TEST(HotSpots, CountsARecursiveStackOnceInTheTotal) {
  const std::vector<HotMethod> methods = hot_methods(small_profile());
  ASSERT_EQ(methods.size(), 4);
  EXPECT_EQ(methods[0].name, "A.walk");
  EXPECT_DOUBLE_EQ(methods[0].self, 0.005);
  EXPECT_DOUBLE_EQ(methods[0].total, 0.008);
  EXPECT_THAT(methods[0].self_by_tier, ElementsAre(0, 0.001, 0.004, 0));
  EXPECT_EQ(methods[1].name, "[collector]");
  EXPECT_DOUBLE_EQ(methods[3].total, 0.01);
}

TEST(HotSpots, GivesANativeMethodsTimeToTheLineThatCallsIt) {
  EXPECT_THAT(hot_lines(small_profile()), ElementsAre(FieldsAre("A.walk", "A.java", 8, "", 0.004),
                                                      FieldsAre("A.main", "A.java", 3, "", 0.002),
                                                      FieldsAre("A.walk", "A.java", 7, "", 0.001)));
}

TEST(HotSpots, AddsUpCategories) {
  EXPECT_THAT(hot_categories(small_profile()),
              ElementsAre(FieldsAre("compiled code", DoubleEq(0.005)), FieldsAre("collector", 0.003),
                          FieldsAre("natives", 0.002)));
}

TEST(CollapsedStacks, GiveBackTheirNamesAndTiers) {
  EXPECT_THAT(frames_of("A.a_[0];A.b_[j];A.c_[i];A.d;[new int[]]"),
              ElementsAre(FieldsAre("A.a", Tier::kInterpreted), FieldsAre("A.b", Tier::kCompiled),
                          FieldsAre("A.c", Tier::kInlined), FieldsAre("A.d", Tier::kNative),
                          FieldsAre("[new int[]]", Tier::kNone)));
}

TEST(CollapsedStacks, KeepAStackOnOneLine) {
  Profile profile = small_profile();
  profile.frames[3].name = "A.two\nlines";
  EXPECT_THAT(to_lines(collapse(profile)), HasSubstr("A.main_[0];A.two\\x0alines 2000\n"));
}

TEST(FlameGraph, SizesAndColoursBoxesAndKeepsNamesText) {
  const std::string svg = flame_graph(collapse(small_profile()), false).markup();
  EXPECT_THAT(svg, HasSubstr(R"(x="20.000%" y="88" width="80.000%")"));
  EXPECT_THAT(svg, HasSubstr(R"(A.walk: 4.00 ms, 40.0%; 100% inlined</title><rect class="inlined")"));
  EXPECT_THAT(svg, HasSubstr("A.&lt;read&amp;&gt;"));
  EXPECT_THAT(svg, Not(HasSubstr("<read")));
}

TEST(FlameGraph, HasAScriptThatIsAlsoXml) {
  const std::string svg = flame_graph({}, false).markup();
  EXPECT_EQ(svg.find_first_of("<&", svg.find("<script>") + 1), svg.find("</script>"));
}

}  // namespace
}  // namespace cortado::lab
