// The VM's profiler on whole programs, as the lab reads it.
#include <gmock/gmock.h>

#include <algorithm>

#include "lab/files.h"
#include "lab/profile/hot_spots.h"
#include "lab/program.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Run run_with(Words flags, const Words& arguments) {
  Program program = parse_program({"-cp", CORTADO_TEST_CLASSES, "Profiled"});
  program.arguments = arguments;
  return program.run(cortado_setting("", std::move(flags)));
}

Profile profile_of(Words flags, const Words& arguments, int status = 0) {
  const TemporaryFolder folder;
  flags.insert(flags.begin(), {"-XX:ProfileInterval=100", "-XX:ProfileFile=" + folder.file("profile")});
  const Run run = run_with(flags, arguments);
  EXPECT_EQ(run.status, status) << run.errors;
  return read_profile(folder.file("profile"));
}

HotMethod method_in(const Profile& profile, const std::string& name) {
  const std::vector<HotMethod> methods = hot_methods(profile);
  const auto found = std::ranges::find(methods, name, &HotMethod::name);
  return found != methods.end() ? *found : HotMethod{};
}

double weight_in(const Profile& profile, const std::string& category) {
  const std::vector<HotCategory> categories = hot_categories(profile);
  const auto found = std::ranges::find(categories, category, &HotCategory::name);
  return found != categories.end() ? found->weight : 0;
}

// Runs as often as it takes, since some systems sample only at the kernel's tick.
void expect_seventy_percent(const Words& flags, const Words& arguments, const std::string& larger,
                            const std::string& smaller, Tier tier) {
  double in_larger = 0;
  double in_both = 0;
  for (uint64_t samples = 0; samples < 2500;) {
    const Profile profile = profile_of(flags, arguments);
    ASSERT_GT(profile.samples, 0);
    samples += profile.samples;
    const double weight = method_in(profile, larger).self_by_tier[static_cast<size_t>(tier)];
    in_larger += weight;
    in_both += weight + method_in(profile, smaller).self_by_tier[static_cast<size_t>(tier)];
  }
  EXPECT_NEAR(in_larger / in_both, 0.7, 0.05);
}

TEST(Sampling, FindsAPlantedSplitInTheInterpreter) {
  expect_seventy_percent({"-Xint"}, {"loops", "15000"}, "Profiled.heavy", "Profiled.light",
                         Tier::kInterpreted);
}

TEST(Sampling, FindsAPlantedSplitInCompiledCode) {
  expect_seventy_percent({"-XX:-Inline"}, {"loops", "30000"}, "Profiled.heavy", "Profiled.light",
                         Tier::kCompiled);
}

TEST(Sampling, FindsAPlantedSplitBetweenInlinedMethodsThatNeverPoll) {
  expect_seventy_percent({}, {"straight", "150"}, "Profiled.seventy", "Profiled.thirty", Tier::kInlined);
}

TEST(Sampling, NamesTheSourceLine) {
  const std::vector<HotLine> lines = hot_lines(profile_of({}, {"loops", "20000"}));
  const std::string source = read_file(CORTADO_TEST_SOURCES "/profile/Profiled.java");
  const auto loop = source.begin() + static_cast<ptrdiff_t>(source.find("i < 7_000"));
  EXPECT_EQ(lines.at(0).line, 1 + std::count(source.begin(), loop, '\n'));
  EXPECT_EQ(lines.at(0).file, "Profiled.java");
}

TEST(Sampling, WeightsAddUpToProcessorTime) {
  const Profile profile = profile_of({}, {"loops", "30000"});
  EXPECT_NEAR(profile.weight / profile.cpu_seconds, 0.9, 0.1);
}

TEST(Sampling, WalksWholeStacksBetweenFramesInEveryTier) {
  for (const char* mode : {"-Xint", "-Xmixed", "-Xcomp"}) {
    const Profile profile = profile_of({mode, "-XX:ProfileInterval=50"}, {"transitions", "1000"});
    EXPECT_EQ(profile.unwalkable_samples, 0) << mode;
    int checked = 0;
    for (const ProfileStack& stack : profile.stacks) {
      std::string calls;
      for (const uint32_t frame : stack.frames) calls += profile.frames[frame].name + ' ';
      if (calls.find(".pass ") == std::string::npos) continue;
      ++checked;
      EXPECT_THAT(calls,
                  testing::StartsWith(
                      "Profiled.main Profiled.runRound Profiled.transitions Profiled.relay Profiled$"));
    }
    EXPECT_GT(checked, 0) << mode;
  }
}

TEST(Sampling, KeepsTheInnermostFramesOfADeepStack) {
  const Profile profile = profile_of({}, {"deep", "10000"});
  EXPECT_GT(profile.truncated_samples, 0);
  EXPECT_GT(method_in(profile, "Profiled.heavy").self, 0);
  for (const ProfileStack& stack : profile.stacks) EXPECT_LE(stack.frames.size(), 514);
}

TEST(Sampling, SurvivesStackOverflow) {
  EXPECT_EQ(profile_of({}, {"overflow", "200"}).unwalkable_samples, 0);
}

TEST(Sampling, KeepsTheNamesOfUnloadedClasses) {
  const Profile profile = profile_of({}, {"unload", "100"});
  EXPECT_GT(method_in(profile, "Profiled$Plugin.applyAsLong").self, 0);
  EXPECT_GT(weight_in(profile, "collector"), 0);
  EXPECT_GT(weight_in(profile_of({"-XX:ProfileAllocationInterval=8k"}, {"unload", "5"}), "Profiled$Plugin[]"),
            5 * 400'000);
}

TEST(Sampling, CountsTheCompiler) {
  const Profile profile = profile_of({"-Xcomp", "-XX:ReservedCodeCacheSize=2m"}, {"allocate", "1"});
  EXPECT_GT(weight_in(profile, "compiler"), 0);
}

TEST(Sampling, GivesNativeMethodsTheirTimeInLibrariesAndInTheKernel) {
  EXPECT_EQ(hot_methods(profile_of({}, {"deflate", "100"})).at(0).name,
            "java.util.zip.Deflater.deflateBytesBytes");
  const Profile reading = profile_of({}, {"read", "10000"});
  EXPECT_GT(method_in(reading, "java.io.FileInputStream.readBytes").self, reading.weight / 10);
}

TEST(Sampling, GivesASleepingThreadNoTime) {
  EXPECT_LT(method_in(profile_of({}, {"sleep", "3"}), "java.lang.Thread.sleep").total, 0.05);
}

TEST(Sampling, EstimatesAllocatedBytesOnAllThreads) {
  for (const char* mode : {"-Xint", "-XX:+UseTLAB", "-XX:-UseTLAB"}) {
    const Profile profile =
        profile_of({mode, "-Xmn8m", "-XX:ProfileAllocationInterval=16k"}, {"allocate", "30"});
    EXPECT_NEAR(method_in(profile, "Profiled.small").self / (30 * 2'400'000), 1, 0.05) << mode;
    EXPECT_NEAR(method_in(profile, "Profiled.large").self / (30 * 800'000), 1, 0.01) << mode;
    EXPECT_EQ(hot_categories(profile).at(0).name, "long[]") << mode;
  }
}

TEST(Sampling, WritesTheProfileHoweverTheProgramEnds) {
  for (const auto& [end, status] : {std::pair("exit", 3), {"throw", 1}, {"TERM", 143}})
    EXPECT_GT(method_in(profile_of({}, {"loops", "5000", end}, status), "Profiled.main").total, 0) << end;
}

TEST(Sampling, RefusesBadFlagsAtTheStart) {
  const lab::Run unwritable = run_with({"-XX:ProfileFile=/nowhere/profile"}, {"loops", "1"});
  EXPECT_THAT(unwritable.describe_failure(), HasSubstr("/nowhere/profile: No such file or directory"));
  const lab::Run without_file = run_with({"-XX:ProfileAllocationInterval=1m"}, {"loops", "1"});
  EXPECT_THAT(without_file.describe_failure(), HasSubstr("needs -XX:ProfileFile"));
}

}  // namespace
}  // namespace cortado::lab
