// Whole runs of `cortado-lab sweep`. A budget of 0 runs each point once.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/document.h"
#include "lab/files.h"
#include "lab/sweep/flag_notes.h"
#include "tests/run_command.h"

namespace cortado::lab {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class SweepRun : public testing::Test {
 protected:
  std::string command(const std::string& options) const {
    return "cd " + folder_.path() + "; " CORTADO_LAB " sweep --budget 0 " + options +
           " -cp " CORTADO_TEST_CLASSES " Swept";
  }
  Outcome sweep(const std::string& options) const { return run_command(command(options)); }
  std::string file(const char* name) const { return read_file(folder_.file(name)); }

  TemporaryFolder folder_;
};

TEST_F(SweepRun, TimesEachPointAndWritesEveryForm) {
  const Outcome outcome = sweep("--json --csv c --plot p --html h -Xmn8m,64m -Da=1,2 -XX:+-UseTLAB");
  ASSERT_EQ(outcome.status, 0) << outcome;
  const Json document = Json::parse(outcome.output);
  ASSERT_EQ(document["settings"].size(), 4U);
  EXPECT_EQ(document["settings"][2]["flags"], Json({"-Xmn64m", "-Da=1,2", "-XX:+UseTLAB"}));
  EXPECT_EQ(document["settings"][2]["choices"], Json({1, 0}));
  EXPECT_THAT(file("c"), StartsWith("Xmn,UseTLAB,status,runs,seconds,"));
  EXPECT_THAT(file("c"), ContainsRegex("\r\n64m,off,ok,1,[0-9.]+,,,[0-9.]+,,,\r\n$"));
  EXPECT_THAT(file("p"), HasSubstr("xmlns"));
  for (const char* name : {"p", "h"}) {
    EXPECT_THAT(file(name), HasSubstr(">64m</text>"));
    EXPECT_THAT(file(name), HasSubstr("<g class=\"c1\" transform=\"translate(2)\">"));
  }
}

TEST_F(SweepRun, NoPointHasTheStartUpImageUnlessAllDo) {
  const Json document = Json::parse(sweep("--json -XX:+-UseIntrinsics").output);
  EXPECT_EQ(document["settings"][0]["flags"], Json({"-XX:+UseIntrinsics", "-Xshare:off"}));
}

TEST_F(SweepRun, ReportsBadPointsAsWhatTheyAre) {
  const Outcome outcome =
      sweep("--csv c --plot p --html h --vary '| -Dmode=fail | -Dmode=differ | -Dx=<script>\xff'");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.output, HasSubstr("-Dmode=fail failed with status 1"));
  EXPECT_THAT(file("c"), HasSubstr("\r\n'-Dmode=fail,failed,0,,,,,,,"));
  EXPECT_THAT(file("c"), HasSubstr("\r\n'-Dmode=differ,different output,0,,,,,,,"));
  for (const char* name : {"p", "h"}) {
    EXPECT_THAT(file(name), HasSubstr(">different output</text>"));
    EXPECT_THAT(file(name), Not(HasSubstr("<script>")));
    EXPECT_THAT(file(name), HasSubstr("-Dx=&lt;script&gt;\uFFFD<"));
  }
}

TEST_F(SweepRun, ReportsATimeOut) {
  EXPECT_EQ(sweep("--csv c --timeout 0.1 -Dmode=hang -Xmn8m,16m").status, 1);
  EXPECT_THAT(file("c"), HasSubstr("\r\n16m,timed out,0,"));
}

TEST_F(SweepRun, AblatesTheInterpreter) {
  const Outcome outcome = sweep("--ablate -Xint");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.output, ContainsRegex("\n-XX:-UseSuperinstructions +1 "));
  EXPECT_THAT(outcome.output, ContainsRegex("Left out[^\n]* -XX:-Inline[^\n]*: the compiler is off"));
}

TEST_F(SweepRun, RefusesBeforeAnyRun) {
  EXPECT_EQ(
      sweep("-Dmode=hang -Xint -XX:+-Inline"),
      (Outcome{
          2, "cortado-lab: changing -XX:+Inline to -XX:-Inline has no effect here: the compiler is off\n"}));
  EXPECT_THAT(sweep("-Dmode=hang").output, HasSubstr("nothing is swept"));
  EXPECT_THAT(sweep("-Dmode=hang -Xmn8m,16m --csv absent/c").output, HasSubstr("absent/c"));
  std::string all_off;
  for (const FlagNote& note : flag_notes()) all_off += note.off.empty() ? "" : " -XX:" + note.off;
  EXPECT_THAT(sweep("--ablate" + all_off).output, HasSubstr("every optimisation is off"));
}

TEST_F(SweepRun, KeepsThePointsSoFarAtCtrlC) {
  const Outcome outcome =
      run_command(command("--csv c --vary '| -Dmode=hang | -Dx'") +
                  " hangs & until [ -e hangs ] || ! kill -0 $!; do sleep 0.02; done; kill -INT $!; wait $!");
  EXPECT_EQ(outcome.status, 130) << outcome;
  EXPECT_THAT(file("c"), HasSubstr(",ok,1,"));
  EXPECT_THAT(file("c"), HasSubstr("-Dmode=hang,not run,0,"));
}

}  // namespace
}  // namespace cortado::lab
