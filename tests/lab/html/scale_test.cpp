#include "lab/html/scale.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace cortado::lab::html {
namespace {

std::string labels(const Scale& scale) {
  std::string text;
  for (const Tick& tick : scale.ticks()) text += (text.empty() ? "" : " ") + tick.label;
  return text;
}

TEST(Scale, LinearTicksAreRound) {
  EXPECT_EQ(labels(Scale::linear(0, 87)), "0 20 40 60 80 100");
  EXPECT_EQ(labels(Scale::linear(0, 0.3)), "0 0.05 0.10 0.15 0.20 0.25 0.30");
  EXPECT_EQ(labels(Scale::linear(-3, 7)), "-4 -2 0 2 4 6 8");
  EXPECT_EQ(labels(Scale::linear(0, 0)), "0 0.2 0.4 0.6 0.8 1.0");
  EXPECT_DOUBLE_EQ(Scale::linear(0, 87).position(25), 0.25);
}

TEST(Scale, LogarithmicTicksThinWithTheRange) {
  EXPECT_EQ(labels(Scale::logarithmic(0.3, 14)), "0.2 0.5 1 2 5 10 20");
  EXPECT_EQ(labels(Scale::logarithmic(0.01, 100)), "0.01 0.1 1 10 100");
  EXPECT_EQ(labels(Scale::logarithmic(1, 1e8)), "1 100 10000 1000000 100000000");
  EXPECT_DOUBLE_EQ(Scale::logarithmic(1, 100).position(10), 0.5);
}

TEST(Scale, IsLogarithmicOnlyForPositiveValuesFarApart) {
  EXPECT_TRUE(Scale::fitting(std::vector{1.0, 50.0}).is_logarithmic());
  EXPECT_FALSE(Scale::fitting(std::vector{0.0, 50.0}).is_logarithmic());
  EXPECT_EQ(labels(Scale::fitting(std::vector{40.0, 50.0})), "0 10 20 30 40 50");
}

TEST(Scale, EndsExactlyWhereAsked) {
  EXPECT_EQ(labels(Scale::up_to(87)), "0 20 40 60 80");
  EXPECT_DOUBLE_EQ(Scale::up_to(87).position(87), 1);
  EXPECT_DOUBLE_EQ(Scale::up_to(87).position(1000), 1);
}

TEST(Scale, GivenTicksAreSortedAndKeptApart) {
  EXPECT_EQ(labels(Scale::at({{100, "c"}, {0, "a"}, {1, "b"}})), "a c");
  EXPECT_DOUBLE_EQ(Scale::at({{10, ""}, {100, ""}, {1000, ""}}).position(100), 0.5);
  EXPECT_DOUBLE_EQ(Scale::at({{8, ""}, {32, ""}, {128, ""}}).position(32), 0.5);
  EXPECT_FALSE(Scale::at({{10, ""}, {20, ""}, {30, ""}}).is_logarithmic());
  EXPECT_DOUBLE_EQ(Scale::at({{5, ""}}).position(5), 0.5);
}

TEST(Scale, AnyRangeIsCoveredByAFewTicks) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(-7, 10);
  for (int i = 0; i < 2000; ++i) {
    const std::vector values = {std::pow(10, exponent(random)), std::pow(10, exponent(random))};
    const Scale scale = Scale::fitting(values);
    ASSERT_TRUE(scale.covers(values[0]) && scale.covers(values[1])) << values[0] << " " << values[1];
    ASSERT_GE(scale.ticks().size(), 2U) << labels(scale);
    ASSERT_LE(scale.ticks().size(), 9U) << labels(scale);
    for (const Tick& tick : scale.ticks()) ASSERT_NEAR(std::stod(tick.label), tick.value, 1e-9 * tick.value);
  }
}

}  // namespace
}  // namespace cortado::lab::html
