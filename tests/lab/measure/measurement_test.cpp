#include "lab/measure/measurement.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "support/format.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;
using Stop = Measurements::Stop;
using Random = std::mt19937_64;

const std::vector<Setting> kTwo = {{"slow", "", {}}, {"fast", "", {}}};
const std::vector<Setting> kThree = {{"a", "", {}}, {"b", "", {}}, {"c", "", {}}};

Trial trial(double seconds, std::string output = "", Run::End end = Run::End::kExited, int status = 0) {
  Run run;
  run.end = end;
  run.status = status;
  run.output = std::move(output);
  run.seconds = seconds;
  return {run, seconds};
}

TEST(Statistics, AnIntervalMatchesTheTableOfT) {
  // Logarithms 0, 1 and 2 have a standard error of 1 / sqrt(3), and t is 4.3027.
  const std::vector<double> times = {1, std::exp(1), std::exp(2)};
  EXPECT_NEAR(std::log(estimate_time(times).interval->high), 1 + 4.3027 / std::sqrt(3), 1e-4);
  EXPECT_NEAR(std::log(estimate_ratio(times, times).interval->low), -4.3027 * std::sqrt(2.0 / 3), 1e-4);
  EXPECT_FALSE(estimate_ratio(times, std::vector{2.0}).interval);
}

TEST(Statistics, AnOutlierDoesNotMoveTheEstimate) {
  EXPECT_NEAR(estimate_time(std::vector{2.0, 2.0, 90.0, 2.0, 2.0}).value, 2, 1e-12);
  EXPECT_EQ(median_of(std::vector{9.0, 1.0, 2.0, 4.0}), 3);
}

double normal(Random& random) { return std::normal_distribution<>()(random); }

// Each gives a factor on the true time.
const std::pair<const char*, double (*)(Random&)> kNoises[] = {
    {"normal 1%", [](Random& random) { return 1 + 0.01 * normal(random); }},
    {"normal 3%", [](Random& random) { return 1 + 0.03 * normal(random); }},
    {"log-normal 20%", [](Random& random) { return std::exp(0.2 * normal(random)); }},
    {"skewed", [](Random& random) { return 1 + 0.02 * std::exp(normal(random)); }},
    {"heavy-tailed",
     [](Random& random) { return std::exp(0.02 * std::student_t_distribution<>(2)(random)); }},
    {"outliers", [](Random& random) { return (1 + 0.02 * normal(random)) * (random() % 10 == 0 ? 3 : 1); }},
};

// The share of experiments, run through the stopping rule, whose interval holds the true ratio.
double coverage(double (*noise)(Random&), double slow_seconds, double fast_seconds) {
  constexpr int kExperiments = 1000;
  Random random(1);
  int with_interval = 0;
  int covered = 0;
  for (int i = 0; i < kExperiments; ++i) {
    const Measurements result = measure(kTwo, Plan(), [&](size_t setting) {
      return trial((setting == 0 ? slow_seconds : fast_seconds) * noise(random));
    });
    const std::optional<Interval> interval = result.settings[1].speedup->interval;
    if (!interval) continue;
    ++with_interval;
    covered += interval->low <= slow_seconds / fast_seconds && slow_seconds / fast_seconds <= interval->high;
  }
  EXPECT_GT(with_interval, kExperiments * 0.8);
  return static_cast<double>(covered) / with_interval;
}

TEST(StoppingRule, IntervalsCoverTheTrueRatio) {
  for (const auto& [name, noise] : kNoises) {
    // Time for many runs, for a few, and for two or three.
    for (const double slow_seconds : {0.4, 3.0, 8.0}) {
      const double share = coverage(noise, slow_seconds, slow_seconds / 8);
      RecordProperty(fmt::format("{} at {} s", name, slow_seconds), fmt::format("{:.3f}", share));
      EXPECT_GE(share, 0.93) << name << " at " << slow_seconds << " s";
    }
  }
}

TEST(StoppingRule, EqualSettingsAreSeldomCalledDifferent) {
  for (const auto& [name, noise] : kNoises) {
    const double share = 1 - coverage(noise, 0.3, 0.3);
    RecordProperty(name, fmt::format("{:.3f}", share));
    EXPECT_LE(share, 0.07) << name;
  }
}

TEST(StoppingRule, QuietRunsStopEarlyWithATightInterval) {
  Random random(1);
  std::string order;
  const Measurements result = measure(kTwo, Plan(), [&](size_t setting) {
    order += std::to_string(setting);
    return trial((setting == 0 ? 0.5 : 0.1) * (1 + 0.005 * normal(random)));
  });
  EXPECT_EQ(result.stop, Stop::kPrecise);
  EXPECT_EQ(order, "10011001100110");
  EXPECT_GT(result.settings[1].speedup->interval->low, 4.85);
  EXPECT_LT(result.settings[1].speedup->interval->high, 5.15);
}

TEST(StoppingRule, ASlowSettingStaysWithinTheBudget) {
  for (const double slow : {5, 10, 11, 12, 13, 20, 24}) {
    const Measurements result =
        measure(kTwo, Plan(), [&](size_t setting) { return trial(setting == 0 ? slow : 1); });
    EXPECT_LE(result.seconds, 25) << slow;
    EXPECT_EQ(result.stop, Stop::kBudget);
    EXPECT_NEAR(result.settings[1].speedup->value, slow, 1e-9);
    EXPECT_EQ(result.settings[1].speedup->interval.has_value(), slow < 12) << slow;
  }
}

TEST(StoppingRule, OnlyAFarSlowerSettingIsGivenUpAtTheEndOfTheBudget) {
  EXPECT_EQ(Plan().patience(0, 0), INFINITY);
  EXPECT_EQ(Plan().patience(1, 1), 26);
  EXPECT_EQ(Plan().patience(10, 10), 200);
  EXPECT_EQ(Plan{.budget = 0}.patience(1, 1), 26);
  EXPECT_EQ(Plan{.budget = 100}.patience(1, 1), 101);
}

TEST(Measurement, ALateFailureTakesTheTimingsAway) {
  int runs = 0;
  const Measurements result = measure(kThree, Plan(), [&](size_t setting) {
    return trial(0.1, "", Run::End::kExited, setting == 0 && ++runs == 3 ? 1 : 0);
  });
  EXPECT_EQ(result.settings[0].failure->kind, Failure::Kind::kFailed);
  EXPECT_TRUE(result.settings[0].samples.empty());
  EXPECT_FALSE(result.settings[0].time);
  EXPECT_TRUE(result.settings[1].time);
  EXPECT_FALSE(result.settings[1].speedup);
}

TEST(Measurement, ATimeOutLeavesNothingToCompare) {
  const Measurements result = measure(kTwo, Plan(), [](size_t setting) {
    return trial(1, "", setting == 1 ? Run::End::kTimedOut : Run::End::kExited);
  });
  EXPECT_EQ(result.settings[1].failure->kind, Failure::Kind::kTimedOut);
  EXPECT_EQ(result.stop, Stop::kFailed);
  EXPECT_EQ(result.seconds, 2);
}

TEST(Measurement, DifferentOutputShowsTheFirstDifferingLine) {
  const Measurements result = measure(
      kThree, Plan(), [](size_t setting) { return trial(1, setting == 1 ? "x\n42\nz" : "x\n41\ny"); });
  EXPECT_EQ(result.settings[1].failure->kind, Failure::Kind::kDifferentOutput);
  EXPECT_EQ(result.settings[1].failure->message, "printed other output than a, at line 2:\na:  41\nb:  42");
  EXPECT_FALSE(result.settings[1].time);
  EXPECT_TRUE(result.settings[2].speedup);
}

TEST(Measurement, OutputThatVariesByItselfIsNotBlamedOnASetting) {
  int clock = 0;
  const auto prints_time = [&](size_t) { return trial(1, std::to_string(++clock)); };
  for (const Measurement& setting : measure(kTwo, Plan(), prints_time).settings)
    EXPECT_EQ(setting.failure->kind, Failure::Kind::kUnstableOutput);
  EXPECT_TRUE(measure(kTwo, Plan{.ignores_output = true}, prints_time).settings[1].speedup);
}

TEST(Measurement, OneSettingThatSometimesErrsFailsAlone) {
  int runs = 0;
  const Measurements result = measure(
      kThree, Plan(), [&](size_t setting) { return trial(0.1, setting == 2 && ++runs == 4 ? "" : "right"); });
  EXPECT_THAT(result.settings[2].failure->message, HasSubstr("(the output has ended)"));
  EXPECT_TRUE(result.settings[1].speedup);
}

TEST(Measurement, AnInterruptionKeepsTheFinishedRuns) {
  int runs = 0;
  const Measurements result = measure(kTwo, Plan(), [&](size_t) {
    return trial(1, "", ++runs == 5 ? Run::End::kInterrupted : Run::End::kExited);
  });
  EXPECT_EQ(result.stop, Stop::kInterrupted);
  EXPECT_EQ(runs, 5);
  EXPECT_EQ(result.settings[1].samples.size(), 2);
  EXPECT_TRUE(result.settings[1].speedup->interval);
}

}  // namespace
}  // namespace cortado::lab
