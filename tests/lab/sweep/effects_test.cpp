#include "lab/sweep/effects.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "lab/error.h"
#include "lab/files.h"
#include "lab/java_options.h"
#include "lab/sweep/flag_notes.h"
#include "lab/sweep/vm_state.h"

namespace cortado::lab {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

Grid grid_of(std::string_view options) {
  Grid grid;
  for (const std::string& option : split_words(options))
    grid.push_back(option.find('|') == std::string::npos ? parse_axis(option) : parse_alternatives(option));
  return grid;
}

std::string verdict(std::string_view options) {
  try {
    check_effects(grid_of(options));
    return "accepted";
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(FlagNotes, AreReadFromTheEndsOfRows) {
  const std::vector<FlagNote> notes = parse_flag_notes(
      "// A heading.\n"
      "FLAG(bool, A, true, any_value, \"See a//b.\")\n"
      "FLAG(bool, B, true, any_value, \"b; c\")  // optimisation; needs +A C=0\n"
      "FLAG(uint32_t, C, 3, any_value, \"c\")  // optimisation\n");
  ASSERT_EQ(notes.size(), 2U);
  EXPECT_EQ(notes[0].off, "-B");
  EXPECT_THAT(notes[0].needs, ElementsAre("+A", "C=0"));
  EXPECT_EQ(notes[1].off, "C=0");
  EXPECT_THROW(parse_flag_notes("FLAG(bool, B, true, any_value, \"b\")  // optimization"), Error);
}

TEST(FlagNotes, NameSettingsThatTheVmTakesAndOptimisationsThatWorkByDefault) {
  ASSERT_FALSE(flag_notes().empty());
  for (const FlagNote& note : flag_notes()) {
    for (const std::string& need : note.needs)
      EXPECT_TRUE(find_flag(need) || !objection_to("-XX:" + need)) << note.name << " needs " << need;
    if (note.off.empty()) continue;
    EXPECT_EQ(VmState({}).unmet_need(note.name), std::nullopt) << note.name;
    EXPECT_EQ(objection_to("-XX:" + note.off), std::nullopt);
  }
}

TEST(Effects, AcceptsWhatMattersSomewhere) {
  for (const char* options :
       {"-XX:CompileThreshold=10,100 -Xmn8m,64m -XX:+-UseTLAB", "-Xint -XX:+-UseSuperinstructions",
        "-XX:+-UseCompiler -XX:+-Inline", "-Xmn1m -Xmn8m,64m", "-Xmn8m,64m -XX:NewSize=4m",
        "-Xms64m -Xmx32m,128m", "-server -XX:+UseG1GC -XX:TieredStopAtLevel=0,1", "'-Da=1 | -Da=2' '-ea |'",
        "'| -XX:CompileCommand=exclude,A.b'", "'-cp a | -cp b'"}) {
    EXPECT_EQ(verdict(options), "accepted") << options;
  }
}

TEST(Effects, RefusesWhatTheVmRefusesOrIgnores) {
  EXPECT_THAT(verdict("-XX:CompileTreshold=1,2"), HasSubstr("Unrecognized VM option 'CompileTreshold'"));
  EXPECT_THAT(verdict("-XX:+IgnoreUnrecognizedVMOptions -XX:+-Nothing"), HasSubstr("Unrecognized"));
  EXPECT_THAT(verdict("-XX:MaxGCPauseMillis=10,20"), HasSubstr("Cortado ignores -XX:MaxGCPauseMillis=10"));
  EXPECT_THAT(verdict("-XX:+-TieredCompilation"), HasSubstr("Cortado ignores -XX:-TieredCompilation"));
  EXPECT_THAT(verdict("-XX:CompileThreshold=0,10"), HasSubstr("outside the allowed range"));
  EXPECT_THAT(verdict("-Xmn8m,"), HasSubstr("needs a size, not ''"));
  EXPECT_THAT(verdict("-Xms1g -Xmx8m,16m"), HasSubstr("starts at no point"));
}

TEST(Effects, RefusesAFlagThatCannotMatter) {
  EXPECT_EQ(verdict("-XX:CompileThreshold=10,100 -Xint"),
            "changing -XX:CompileThreshold=10 to -XX:CompileThreshold=100 has no effect here: the compiler "
            "is off");
  EXPECT_THAT(verdict("-XX:TieredStopAtLevel=0 -XX:+-Inline"), EndsWith("the compiler is off"));
  EXPECT_THAT(verdict("-Xcomp -XX:CompileThreshold=1,2"), EndsWith("only with -XX:-CompileAtFirstCall"));
  EXPECT_THAT(verdict("-XX:-Inline -XX:MaxInlineSize=1,2"), EndsWith("only with -XX:+Inline"));
  EXPECT_THAT(verdict("-XX:ProfileInterval=100,200"), EndsWith("only with -XX:ProfileFile"));
  EXPECT_THAT(verdict("-Xmx1g -XX:MaxRAMPercentage=10,20"), EndsWith("only with -XX:MaxHeapSize=0"));
  EXPECT_THAT(verdict("-Xint -XX:TieredStopAtLevel=0,1"), EndsWith("-Xint cancels it"));
}

TEST(Effects, RefusesValuesThatComeToTheSame) {
  for (const char* options : {"-Xmn8m,64m,8192k", "-XX:TieredStopAtLevel=1,4", "-XX:UseAVX=0,1",
                              "-XX:+-UnlockDiagnosticVMOptions", "'-Xmixed |'", "'| -Xshare:auto'"}) {
    EXPECT_THAT(verdict(options), EndsWith("both come to the same in this VM")) << options;
  }
}

TEST(Effects, NamesTheOptionThatOverrides) {
  EXPECT_THAT(verdict("-Xmx1g,2g -XX:MaxHeapSize=3g -ea"),
              EndsWith("the later -XX:MaxHeapSize=3g overrides it"));
  EXPECT_THAT(verdict("-Xmn8m,16m -Xmn1m,2m"), EndsWith("the later -Xmn1m overrides it"));
}

TEST(Effects, OpensNoLogFile) {
  const TemporaryFolder folder;
  EXPECT_EQ(verdict("'| -Xlog:gc:file=" + folder.file("log") + "'"), "accepted");
  EXPECT_FALSE(std::filesystem::exists(folder.file("log")));
}

TEST(Ablation, KeepsASwitchThatMattersAtSomePoint) {
  EXPECT_THAT(ablation_of(grid_of("-XX:-+UseCompiler")).axis.choices,
              Contains(Field(&Choice::label, "Inline")));
}

TEST(Ablation, LeavesOutWhatCannotMatter) {
  const auto is_for = [](const char* name) { return Contains(Field(&Choice::label, name)); };
  EXPECT_THAT(ablation_of({}).axis.choices, is_for("Inline"));

  const Ablation ablation = ablation_of(grid_of("-Xint -XX:-UseTLAB"));
  EXPECT_TRUE(ablation.axis.choices[0].options.empty());
  EXPECT_THAT(ablation.axis.choices, is_for("UseSuperinstructions"));
  EXPECT_THAT(ablation.axis.choices, Not(is_for("Inline")));
  EXPECT_THAT(ablation.axis.choices, Not(is_for("UseTLAB")));
  EXPECT_THAT(ablation.left_out, Contains(Field(&Ablation::LeftOut::reason, "-XX:-UseTLAB cancels it")));
}

}  // namespace
}  // namespace cortado::lab
