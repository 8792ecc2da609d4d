// Horizontal bars from zero, each with its confidence interval.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/html/drawing.h"

namespace cortado::lab::html {

struct Bar {
  std::string name;
  std::string label;                 // Beside the bar, or in its place.
  std::optional<double> value = {};  // None for a failure.
  double low = 0;                    // The interval, which is drawn unless it is empty.
  double high = 0;
  size_t colour = 0;
};

struct BarChart {
  std::string axis_title;
  std::vector<Bar> bars = {};
  std::optional<double> reference = {};  // A dashed line, as at a ratio of 1.
};

Drawing draw(const BarChart& chart);

}  // namespace cortado::lab::html
