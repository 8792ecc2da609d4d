// Charts of values along an x axis: lines, and stacked areas.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/html/drawing.h"
#include "lab/html/scale.h"

namespace cortado::lab::html {

struct Series {
  std::string name;
  size_t colour = 0;
  std::vector<double> x = {};  // Does not fall.
  std::vector<double> y = {};
  // The confidence interval of each point, or empty.
  std::vector<double> low = {};
  std::vector<double> high = {};
};

// Events of one kind, drawn as a strip under the plot.
struct Marks {
  std::string name;
  size_t colour = 0;
  std::vector<double> x = {};
};

struct Milestone {
  std::string name;
  double x;
};

struct SeriesChart {
  std::string x_title;
  std::string y_title;
  std::vector<Series> series = {};
  std::vector<Tick> x_ticks = {};  // If empty, the axis starts at zero and has round ticks.
  std::vector<Marks> marks = {};
  std::optional<Milestone> milestone = {};
};

Drawing draw_lines(const SeriesChart& chart);
// The first series lies at the bottom. All have the same x.
Drawing draw_stacked(const SeriesChart& chart);

}  // namespace cortado::lab::html
