#include "lab/html/drawing.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "lab/html/theme.h"
#include "support/format.h"

namespace cortado::lab::html {
namespace {

constexpr double kPathUnits = 1000;
constexpr double kFileWidth = 760;
constexpr double kFilePadding = 16;
constexpr double kFileTitleHeight = 44;

// Path data cannot hold percentages, so a path lies in a box that is stretched across only.
Element stretched(std::string_view data, std::string_view css_class) {
  return Element("svg")
      .set("viewBox", fmt::format("0 0 {} 1", kPathUnits))
      .set("height", 1)
      .set("preserveAspectRatio", "none")
      .add(Element("path").set("class", css_class).set("d", data));
}

std::vector<size_t> character_starts(std::string_view utf8) {
  std::vector<size_t> starts;
  for (size_t i = 0; i < utf8.size(); ++i) {
    if ((utf8[i] & 0xc0) != 0x80) starts.push_back(i);
  }
  return starts;
}

}  // namespace

Element Drawing::figure() const {
  return Element("figure")
      .set("style", fmt::format("padding:0 {}px 0 {}px", coordinate(right_margin), coordinate(left_margin)))
      .add(Element("svg", "plot").set("width", "100%").set("height", height).add(shapes_));
}

std::string Drawing::file(std::string_view title) const {
  const double whole_height = kFileTitleHeight + height + kFilePadding;
  Element svg("svg", "plot");
  svg.set("xmlns", "http://www.w3.org/2000/svg").set("width", kFileWidth).set("height", whole_height);
  svg.set("viewBox", fmt::format("0 0 {} {}", kFileWidth, coordinate(whole_height)));
  svg.add(Element("title").text(title)).add(Element::verbatim("style", kChartStyle));
  svg.add(label_at({kFilePadding / kFileWidth, 28}, "name strong", shortened(title, 90)));
  svg.add(Element("svg")
              .set("x", kFilePadding + left_margin)
              .set("y", kFileTitleHeight)
              .set("width", kFileWidth - 2 * kFilePadding - left_margin - right_margin)
              .set("height", height)
              .add(shapes_));
  return svg.markup() + "\n";
}

std::string percent(double fraction) { return coordinate(100 * fraction) + "%"; }

std::string colour_class(size_t index) { return fmt::format("c{}", index % kColourCount); }

double label_width(std::string_view text) { return 8.0 * character_starts(text).size(); }

std::string shortened(std::string_view text, size_t characters) {
  const std::vector<size_t> starts = character_starts(text);
  if (starts.size() <= characters) return std::string(text);
  const size_t head = characters / 2;
  const size_t tail = characters - head - 1;
  return fmt::format("{}…{}", text.substr(0, starts[head]), text.substr(starts[starts.size() - tail]));
}

Element label_at(Drawing::Point at, std::string_view css_class, std::string_view text) {
  return Element("text").set("class", css_class).set("x", percent(at.x)).set("y", at.y).text(text);
}

Element line_between(Drawing::Point from, Drawing::Point to, std::string_view css_class) {
  return Element("line")
      .set("class", css_class)
      .set("x1", percent(from.x))
      .set("y1", from.y)
      .set("x2", percent(to.x))
      .set("y2", to.y);
}

Element path_through(std::span<const Drawing::Point> points, std::string_view css_class) {
  std::string data;
  for (const Drawing::Point& point : points) {
    data += fmt::format("{}{:.1f},{:.1f}", data.empty() ? 'M' : ' ', point.x * kPathUnits, point.y);
  }
  return stretched(data, css_class);
}

Element strokes_at(std::span<const double> positions, double top, double bottom, std::string_view css_class) {
  std::set<long> columns;
  for (const double position : positions) columns.insert(2 * std::lround(position * kPathUnits / 2));
  std::string data;
  for (const long column : columns) data += fmt::format("M{},{}V{}", column, top, bottom);
  return stretched(data, css_class);
}

}  // namespace cortado::lab::html
