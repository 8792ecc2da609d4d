#include "lab/compare/steady_state.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace cortado::lab {
namespace {

constexpr int kSeeds = 20;

// 200 iterations of the given shape, with 2% of noise and a pause in one of 30.
std::optional<size_t> steady_state_of(int seed, double (*shape)(int)) {
  std::mt19937_64 random(seed);
  std::vector<double> times;
  for (int i = 0; i < 200; ++i)
    times.push_back(shape(i) * std::lognormal_distribution<>(0, 0.02)(random) * (i % 30 == 19 ? 4 : 1));
  return find_steady_state(times);
}

TEST(ChangePoints, AreWhereTheMeanShiftsByMoreThanThePenalty) {
  const std::vector<double> values = {5, 5, 5, 1, 1, 1.1, 1.1, 3};
  EXPECT_EQ(find_change_points(values, 0.5), (std::vector<size_t>{0, 3, 7}));
  EXPECT_EQ(find_change_points(values, 100), std::vector<size_t>{0});
}

TEST(SteadyState, StartsAfterTheLastStepOfWarmUp) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    EXPECT_EQ(steady_state_of(seed, [](int) { return 1.0; }), 0);
    EXPECT_EQ(steady_state_of(seed, [](int i) { return i == 0 ? 50.0 : 1; }), 1);
    EXPECT_EQ(steady_state_of(seed, [](int i) { return i < 10 ? 20 : i < 60 ? 1.3 : 1; }), 60);
  }
}

TEST(SteadyState, SurvivesABriefDisturbance) {
  for (int seed = 0; seed < kSeeds; ++seed)
    EXPECT_EQ(steady_state_of(seed, [](int i) { return i < 5 || (i > 100 && i < 115) ? 2.0 : 1; }), 5);
}

TEST(SteadyState, IsAbsentFromASeriesThatKeepsChanging) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    EXPECT_FALSE(steady_state_of(seed, [](int i) { return 1 + i / 200.0; }));
    EXPECT_FALSE(steady_state_of(seed, [](int i) { return 1 / std::sqrt(i + 1); }));
    EXPECT_FALSE(steady_state_of(seed, [](int i) { return i < 180 ? 2.0 : 1; }));
    EXPECT_FALSE(steady_state_of(seed, [](int i) { return i / 20 % 2 == 0 ? 2.0 : 1; }));
  }
}

TEST(SteadyState, NeedsEnoughIterations) {
  EXPECT_FALSE(find_steady_state(std::vector(kFewestIterations - 1, 1.0)));
  EXPECT_EQ(find_steady_state(std::vector(kFewestIterations, 1.0)), 0);
}

}  // namespace
}  // namespace cortado::lab
