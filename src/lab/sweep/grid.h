// The combinations of JVM options that a sweep runs.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cortado::lab {

inline constexpr size_t kMostPoints = 256;

struct Choice {
  std::string label;  // Such as "64m" or "off".
  std::vector<std::string> options;
  std::optional<double> number = {};

  // The options as one text, or the label if there are none.
  std::string spelling() const;
};

// An option that is not swept is an axis with one choice, so that all keep their order.
struct Axis {
  bool is_swept() const { return choices.size() > 1; }

  std::string name;
  std::vector<Choice> choices;
};

using Grid = std::vector<Axis>;
using Point = std::vector<size_t>;  // A choice for each axis.

// Reads -XX:Name=1,2, -Xmn8m,64m and -XX:+-Name. Commas are kept wherever a value may hold one.
Axis parse_axis(const std::string& option);

// Reads the value of --vary, such as "-Xint | -Xcomp -Dx=1 |". Throws Error.
Axis parse_alternatives(const std::string& text);

// The last axis changes fastest. Throws Error past kMostPoints.
std::vector<Point> points_of(const Grid& grid);

std::vector<std::string> options_at(const Grid& grid, const Point& point);
std::string label_at(const Grid& grid, const Point& point);

}  // namespace cortado::lab
