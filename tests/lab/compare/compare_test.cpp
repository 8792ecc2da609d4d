// The parts of `compare` that read and write documents, and the whole command.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/compare/baseline.h"
#include "lab/compare/method_timing.h"
#include "lab/compare/per_method.h"
#include "lab/compare/timeline.h"
#include "tests/lab/lab_fixture.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;

std::string stored_times(const std::string& label, const std::vector<double>& times) {
  Json samples;
  for (const double seconds : times) samples.push_back({{"seconds", seconds}});
  return Json{{"format", 1}, {"command", "compare"}, {"settings", {{{"label", label}, {"samples", samples}}}}}
      .dump();
}

TEST(Baseline, OnlyAnIntervalBeyondTheToleranceIsAChange) {
  const ScratchFolder folder;
  const Setting setting = {"a", "", {}};
  const Baseline baseline(folder.write("old", stored_times("a", {1, 1.001, 0.999})), "", {setting});
  const auto verdict = [&](const std::vector<double>& times) {
    Measurement now = {setting};
    for (const double seconds : times) now.samples.push_back({seconds, 0, 0});
    return baseline.compare({{now}, Measurements::Stop::kPrecise, 0}, 3)[0]["verdict"].get<std::string>();
  };
  EXPECT_EQ(verdict({1.1, 1.101, 1.099}), "slower");
  EXPECT_EQ(verdict({0.9, 0.901, 0.899}), "faster");
  EXPECT_EQ(verdict({1.02, 1.021, 1.019}), "same");
  EXPECT_EQ(verdict({0.8, 1.1, 1.6}), "same");
  EXPECT_EQ(verdict({9}), "unknown");
}

TEST(Baseline, RefusesAnyOtherFile) {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& text, const std::string& method = "") {
    return refusal_of([&] { return Baseline(folder.write("old", text), method, {{"a", "", {}}}); });
  };
  EXPECT_THAT(refusal("{"), HasSubstr("is not JSON"));
  EXPECT_THAT(refusal("[1]"), HasSubstr("no format number"));
  EXPECT_THAT(refusal(R"({"format": 2})"), HasSubstr("format 2, which is newer"));
  EXPECT_THAT(refusal(R"({"format": 1, "command": "sweep"})"),
              HasSubstr("not written by `cortado-lab compare"));
  EXPECT_THAT(refusal(R"({"format": 1, "command": "compare", "settings": [3]})"), HasSubstr("malformed"));
  EXPECT_THAT(refusal(stored_times("a", {0})), HasSubstr("malformed"));
  EXPECT_THAT(refusal(stored_times("b", {1})), HasSubstr("no times for any"));
  EXPECT_THAT(refusal(stored_times("a", {1}), "A.b"), HasSubstr("a whole program, not of the method A.b"));
}

TEST(CompareTimeline, CountsSecondsFromTheStartOfTheProcess) {
  const Json trace = Json::parse(R"({"traceEvents": [
      {"ph": "M", "name": "thread_name"}, {"ph": "X", "cat": "class", "name": "A", "ts": 10e6, "dur": 1},
      {"ph": "X", "cat": "gc", "name": "Young", "ts": 12e6, "dur": 5e5},
      {"ph": "C", "name": "heap", "ts": 13e6, "args": {"eden": 1}}, {"ph": "C", "name": "heap", "ts": 11e6, "args": {"eden": 2}}]})");
  EXPECT_EQ(timeline_json(trace, 10), Json::parse(R"({"compilations": [],
      "collections": [{"time": 2, "seconds": 0.5, "name": "Young"}],
      "heap": [{"time": 1, "eden": 2}, {"time": 3, "eden": 1}]})"));
}

TEST(MethodTiming, TheTimeIsTheMeanOverSteadyCalls) {
  const Series steady = {{0, 9, 12}, {9, 3, 1}, {1, 1, 3}, 1};
  Series unsteady = steady;
  unsteady.steady_from.reset();
  EXPECT_EQ(steady.seconds_per_call(), 1.5);
  EXPECT_EQ(warmup_json({steady}, steady)["seconds"], 9);

  const Json setting = {
      {"label", "a"}, {"samples", {1, 2}}, {"warmup", warmup_json({steady, unsteady}, unsteady)}};
  EXPECT_THAT(warmup_text({{"settings", Json::array({setting})}}), HasSubstr("a has no steady state"));
}

TEST(MethodTiming, ResultsAreThoseOfTheFirstCallsAndOfTheLastIfAllAgree) {
  const Program program = parse_program({"-cp", CORTADO_TEST_CLASSES});
  const auto results = [&](const char* method) {
    return MethodTimer(program, method, 0.01).run(cortado_setting("")).run.output;
  };
  EXPECT_EQ(results("Compared.Counter"), "call 1 returned 1\ncall 2 returned 2\ncall 3 returned 3\n");
  EXPECT_THAT(results("Compared.objects"),
              testing::EndsWith("the last call returned [[1.5], java.lang.Object, Compared]\n"));
  EXPECT_THAT(refusal_of([&] { results("Compared.step"); }),
              HasSubstr("Compared has lateError, objects, spin"));
  EXPECT_THAT(refusal_of([&] { results("Absent.run"); }), HasSubstr("no class Absent"));
  EXPECT_THAT(refusal_of([&] { results("Compared"); }), HasSubstr("no LongSupplier"));
}

// `outer` calls `inner`, and a sample weighs a second.
Profile profile_of(Tier tier_of_inner, uint64_t in_outer, uint64_t in_inner) {
  Profile profile;
  profile.weight = profile.samples = in_outer + in_inner;
  profile.frames = {{Tier::kInterpreted, "A.outer"}, {tier_of_inner, "A.inner"}};
  profile.stacks = {{{0}, "", in_outer, 1.0 * in_outer}, {{0, 1}, "", in_inner, 1.0 * in_inner}};
  return profile;
}

TEST(PerMethod, InlinedTimeIsTheInlinedMethodsAndFewSamplesGiveNoRatio) {
  Json rows = per_method_json({profile_of(Tier::kInterpreted, 60, 400), profile_of(Tier::kInlined, 6, 40)});
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0]["method"], "A.inner");
  EXPECT_EQ(rows[0]["seconds"], Json({400, 40}));
  EXPECT_EQ(rows[0]["speedup"], 10);
  EXPECT_TRUE(rows[1]["speedup"].is_null());
  EXPECT_EQ(rows[1]["total_speedup"], 10);
  EXPECT_EQ(per_method_json({profile_of(Tier::kInterpreted, 1, 400)}).size(), 1);
}

using Compare = LabTest;

TEST_F(Compare, PerMethodNamesTheHotMethods) {
  const Outcome outcome = lab("compare --budget 0 --per-method Compared spin");
  EXPECT_TRUE(ends_with_status(outcome, 0, "\nCompared.step "));
  EXPECT_TRUE(ends_with_status(lab("compare --per-method --method Compared.spin"), 2, "the same work"));
}

TEST_F(Compare, GivesEachTierAndAnotherJvmATimeAndCortadoATimeline) {
  const Outcome outcome =
      lab("compare --json --budget 0 --with '" CORTADO_JDK "/bin/java -Xint' -Xmn8m Compared allocate");
  ASSERT_EQ(outcome.status, 0) << outcome;
  Json document = Json::parse(outcome.output);
  EXPECT_EQ(document["program"], Json({"-Xmn8m", "Compared", "allocate"}));
  Json& settings = document["settings"];
  ASSERT_EQ(settings.size(), 3);
  EXPECT_GT(settings[2]["speedup"]["value"], 0);
  EXPECT_TRUE(settings[2]["speedup"]["low"].is_null());
  EXPECT_FALSE(settings[2].contains("timeline"));
  EXPECT_TRUE(settings[0]["timeline"]["compilations"].empty());
  for (const char* events : {"compilations", "collections", "heap"}) {
    ASSERT_FALSE(settings[1]["timeline"][events].empty()) << events;
    EXPECT_GT(settings[1]["timeline"][events].back()["time"], 0);
    EXPECT_LT(settings[1]["timeline"][events].back()["time"], 100);
  }
}

TEST_F(Compare, ABadProgramIsReportedAsThat) {
  EXPECT_TRUE(ends_with_status(lab("compare Compared throw"), 1, "IllegalStateException: \\x1b[2Jplanted"));
  EXPECT_TRUE(ends_with_status(lab("compare --timeout 0.1 Compared hang"), 1, "template JIT timed out"));
  EXPECT_TRUE(ends_with_status(lab("compare Compared clock"), 1, "add --ignore-output"));
  EXPECT_TRUE(
      ends_with_status(lab("compare --budget 0 --ignore-output Compared clock"), 0, "were not compared"));
  EXPECT_TRUE(ends_with_status(lab("compare --budget 0 --with -Danswer=41 Compared property"), 1,
                               "-Danswer=41:  41"));
}

TEST_F(Compare, AMethodThatGoesWrongWhenHotIsCaught) {
  EXPECT_TRUE(ends_with_status(
      lab("compare --budget 0 --seconds 0.2 --with -Dwrong=true --method Compared.lateError"), 1,
      "the last call returned 0.0"));
}

TEST_F(Compare, AMethodMayLeaveOutThePackageHoweverTheProgramIsGiven) {
  folder.write("module-info.java", "module app { exports p; }");
  folder.write("A.java", "package p; public class A { public static int one() { return 1; } }");
  const Outcome packed = shell("'" CORTADO_JDK "/bin/javac' -d out *.java && '" CORTADO_JDK
                               "/bin/jar' cfe 'a b.jar' p.A -C out .");
  ASSERT_EQ(packed.status, 0) << packed;
  for (const std::string program :
       {"-cp out p.A", "-jar 'a b.jar'", "-p out -m app/p.A", "-p 'a b.jar' -m app"}) {
    EXPECT_TRUE(ends_with_status(lab("compare --budget 0 --seconds 0 --method A::one " + program), 0,
                                 "All results agree"))
        << program;
  }
}

TEST_F(Compare, AMistakeOfTheUserEndsWithStatusTwo) {
  EXPECT_TRUE(ends_with_status(lab("compare"), 2, "cortado-lab: no program"));
  EXPECT_TRUE(ends_with_status(lab("contrast Main"), 2, "'contrast' is not a command"));
  EXPECT_TRUE(ends_with_status(lab("compare --html a/b.html Compared hang"), 2, "cannot write a/b.html"));
  EXPECT_TRUE(ends_with_status(lab("compare -Xint Compared hang"), 2, "-Xint chooses a tier"));
  EXPECT_TRUE(ends_with_status(lab("compare --with ./absent Compared hang"), 2, "cannot run ./absent"));
}

// A stand-in for a JVM, which comes first in a round and signals the lab in its third run.
constexpr const char* kSignallingJvm = R"(echo >> runs
    if [ $(wc -l < runs) = 3 ]; then kill -INT $PPID; exec sleep 600; fi
    echo 42)";

TEST_F(Compare, CtrlCKeepsTheResultsSoFarAndTheyServeAsABaseline) {
  folder.write("jvm", kSignallingJvm);
  ASSERT_EQ(shell("\"$LAB\" compare --json --budget 200 --with 'sh jvm' Compared property > old.json").status,
            130);
  Json document = read_document(folder.path() + "/old.json", "compare");
  EXPECT_EQ(document["stop"], "interrupted");
  EXPECT_EQ(document["settings"][2]["samples"].size(), 2);
  EXPECT_TRUE(
      ends_with_status(lab("compare --budget 0 --baseline old.json Compared property"), 0, "unknown"));
}

TEST_F(Compare, ARegressionEndsWithStatusOne) {
  // No process starts in a nanosecond, and so wide a precision stops at the fewest runs.
  folder.write("old.json", stored_times("interpreter", {1e-9, 1e-9}));
  EXPECT_TRUE(ends_with_status(
      lab("compare --budget 200 --precision 1e6 --baseline old.json Compared property"), 1, "slower"));
}

}  // namespace
}  // namespace cortado::lab
