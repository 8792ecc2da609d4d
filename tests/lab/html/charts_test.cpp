#include <gtest/gtest.h>

#include <algorithm>

#include "lab/html/bar_chart.h"
#include "lab/html/series_chart.h"
#include "lab/html/thinning.h"

namespace cortado::lab::html {
namespace {

bool holds(const Drawing& drawing, std::string_view part) {
  return drawing.figure().markup().find(part) != std::string::npos;
}

Series long_series() {
  Series series{"long"};
  for (int i = 0; i < 100000; ++i) {
    series.x.push_back(i);
    series.y.push_back(i == 54321 ? 900 : 100 + i % 7);
  }
  return series;
}

TEST(Thinning, KeepsTheEndsAndASpike) {
  const Series series = long_series();
  const std::vector<size_t> kept = thin(series.x, series.y, 50);
  EXPECT_LE(kept.size(), 102U);
  EXPECT_TRUE(std::ranges::is_sorted(kept));
  for (const size_t index : {0, 54321, 99999}) EXPECT_EQ(std::ranges::count(kept, index), 1) << index;
}

TEST(Thinning, LeavesAShortSeries) {
  const std::vector<double> values = {1, 1, 1};
  EXPECT_EQ(thin(values, values), (std::vector<size_t>{0, 1, 2}));
}

TEST(Drawing, ShortensBetweenCharacters) {
  EXPECT_EQ(shortened("ääääöööö", 5), "ää…öö");
  EXPECT_EQ(shortened("äääää", 5), "äääää");
}

TEST(BarChart, DrawsBarsAndIntervalsToScale) {
  const Drawing drawing = draw({"", {{"a", "2", 2, 1, 3}, {"b", "10", 10}, {"c", "timed out"}}});
  EXPECT_TRUE(holds(drawing, R"(width="20%")"));
  EXPECT_TRUE(holds(drawing, R"(class="interval" x1="10%" y1="27" x2="30%")"));
  EXPECT_TRUE(holds(drawing, R"(class="failed halo" x="0%" y="115">timed out<)"));
}

TEST(BarChart, AWideIntervalRunsOffTheAxis) {
  EXPECT_TRUE(holds(draw({"", {{"a", "2", 2, 1, 1e9}}}), R"(width="50%")"));
}

TEST(SeriesChart, DrawsLinesMarksAndTheMilestoneToScale) {
  const Drawing drawing = draw_lines({.x_title = "",
                                      .y_title = "",
                                      .series = {{"a", 0, {0, 10}, {10, 5}}},
                                      .marks = {{"gc", 1, {2, 2, 99}}},
                                      .milestone = Milestone{"steady", 4}});
  EXPECT_TRUE(holds(drawing, R"(d="M0.0,26.0 1000.0,126.0")"));
  EXPECT_TRUE(holds(drawing, R"(d="M200,232V242")"));
  EXPECT_TRUE(holds(drawing, R"(class="rule" x1="40%")"));
}

TEST(SeriesChart, StacksEachAreaOnTheLast) {
  const Drawing drawing = draw_stacked({"", "", {{"a", 0, {0, 1}, {2, 2}}, {"b", 1, {0, 1}, {3, 8}}}});
  EXPECT_TRUE(holds(drawing, R"(d="M1000.0,186.0 0.0,186.0 0.0,126.0 1000.0,26.0")"));
}

TEST(SeriesChart, StaysSmall) {
  const Series series = long_series();
  const SeriesChart chart{"", "", {series}, {}, {{"marks", 1, series.x}}};
  EXPECT_LT(draw_lines(chart).file("").size(), 25000U);
  EXPECT_LT(draw_stacked(chart).file("").size(), 35000U);
}

TEST(Charts, HaveOnlyNumbersWithoutData) {
  const SeriesChart empty{"", "", {{"a"}}};
  for (const Drawing& drawing : {draw({""}), draw_lines(empty), draw_stacked(empty)}) {
    EXPECT_FALSE(holds(drawing, "nan") || holds(drawing, "inf"));
  }
}

TEST(Charts, KeepNamesAsText) {
  const std::string name = "<script>";
  const SeriesChart chart{
      name, name, {{name, 0, {1}, {1}}}, {{1, name}}, {{name, 0, {1}}}, Milestone{name, 1}};
  for (const Drawing& drawing :
       {draw({name, {{name, name, 1}, {name, name}}}), draw_lines(chart), draw_stacked(chart)}) {
    EXPECT_EQ(drawing.file(name).find(name), std::string::npos);
    EXPECT_TRUE(holds(drawing, "&lt;script&gt;"));
  }
}

}  // namespace
}  // namespace cortado::lab::html
