// A chart's canvas. Across, a position is a fraction of the plot's width; down, it is in pixels. So a chart
// takes any width, and its text keeps its size.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lab/html/element.h"

namespace cortado::lab::html {

// In the order of the style sheet's classes c0 to c7.
enum Colour : size_t { kBlue, kVermilion, kGreen, kPurple, kOrange, kSky, kGrey, kYellow, kColourCount };

class Drawing {
 public:
  struct Point {
    double x;
    double y;
  };

  // In pixels. Labels may reach into the margins beside the plot.
  double height = 0;
  double left_margin = 0;
  double right_margin = 0;

  void add(const Element& shape) { shapes_.add(shape); }

  Element figure() const;
  // The text of an SVG file.
  std::string file(std::string_view title) const;

 private:
  Element shapes_{"g"};
};

std::string percent(double fraction);
std::string colour_class(size_t index);
// An estimate in pixels, and the text cut in the middle to at most `characters`.
double label_width(std::string_view text);
std::string shortened(std::string_view text, size_t characters);

Element label_at(Drawing::Point at, std::string_view css_class, std::string_view text);
Element line_between(Drawing::Point from, Drawing::Point to, std::string_view css_class);
Element path_through(std::span<const Drawing::Point> points, std::string_view css_class);
// Upright strokes, of which those that would overlap are drawn once.
Element strokes_at(std::span<const double> positions, double top, double bottom, std::string_view css_class);

}  // namespace cortado::lab::html
