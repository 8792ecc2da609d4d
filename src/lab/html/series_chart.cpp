#include "lab/html/series_chart.h"

#include <algorithm>

#include "lab/html/thinning.h"

namespace cortado::lab::html {
namespace {

constexpr double kPlotHeight = 200;
constexpr double kLineHeight = 16;
// A longer name would leave a narrow screen no room for the plot, so it goes in a key above.
constexpr double kWidestDirectLabel = 105;
constexpr size_t kLongestKey = 80;
constexpr size_t kMostDots = 40;

Scale x_scale(const SeriesChart& chart) {
  if (!chart.x_ticks.empty()) return Scale::at(chart.x_ticks);
  double last = 0;
  for (const Series& series : chart.series) {
    if (!series.x.empty()) last = std::max(last, series.x.back());
  }
  return Scale::up_to(last);
}

std::string titled(const std::string& title, const Scale& scale) {
  return scale.is_logarithmic() ? title + " (log scale)" : title;
}

// The axes, marks and names, which both kinds of chart share.
class Frame {
 public:
  Frame(const SeriesChart& chart, Scale y) : chart_(chart), x_(x_scale(chart)), y_(std::move(y)) {
    has_key_ = std::ranges::any_of(
        chart.series, [](const Series& series) { return label_width(series.name) > kWidestDirectLabel; });
    top_ = 26 + (has_key_ ? kLineHeight * chart.series.size() + 6 : 0);
    drawing_.right_margin = 20;
    draw_y_axis();
    draw_marks();
    draw_x_axis();
  }

  Drawing::Point point(double x, double y) const { return {x_.position(x), row_of(y)}; }
  void add(const Element& shape) { drawing_.add(shape); }

  // `ends` holds for each series the value beside which its name belongs.
  Drawing finish(const std::vector<double>& ends) {
    if (has_key_) {
      draw_key();
    } else {
      draw_direct_labels(ends);
    }
    if (chart_.milestone) draw_milestone(*chart_.milestone);
    return std::move(drawing_);
  }

 private:
  double row_of(double y) const { return top_ + kPlotHeight * (1 - y_.position(y)); }
  double bottom() const { return top_ + kPlotHeight; }

  void draw_y_axis() {
    for (const Tick& tick : y_.ticks()) {
      const double row = row_of(tick.value);
      add(line_between({0, row}, {1, row}, "grid"));
      add(label_at({0, row + 4}, "tick", tick.label).set("dx", -8).set("text-anchor", "end"));
      drawing_.left_margin = std::max(drawing_.left_margin, label_width(tick.label) + 10);
    }
    add(label_at({0, top_ - 14}, "tick", titled(chart_.y_title, y_)).set("dx", -drawing_.left_margin));
  }

  void draw_marks() {
    drawing_.height = bottom();
    for (const Marks& marks : chart_.marks) {
      std::vector<double> positions;
      for (const double x : marks.x) {
        if (x_.covers(x)) positions.push_back(x_.position(x));
      }
      if (positions.empty()) continue;
      drawing_.height += kLineHeight;
      add(strokes_at(positions, drawing_.height - 10, drawing_.height, colour_class(marks.colour)));
      label_on_right(marks.name, marks.colour, drawing_.height - 1);
    }
  }

  void draw_x_axis() {
    for (const Tick& tick : x_.ticks()) {
      const double x = x_.position(tick.value);
      add(line_between({x, drawing_.height}, {x, drawing_.height + 4}, "grid"));
      add(label_at({x, drawing_.height + 17}, "tick", tick.label).set("text-anchor", "middle"));
    }
    add(label_at({0.5, drawing_.height + 35}, "tick", titled(chart_.x_title, x_))
            .set("text-anchor", "middle"));
    drawing_.height += 40;
  }

  void label_on_right(const std::string& name, size_t colour, double row) {
    add(label_at({1, row}, colour_class(colour) + " strong", name).set("dx", 9));
    drawing_.right_margin = std::max(drawing_.right_margin, label_width(name) + 12);
  }

  // From the bottom up, each label pushes the next out of its way; then they are pushed back under the top.
  void draw_direct_labels(const std::vector<double>& ends) {
    std::vector<std::pair<double, size_t>> rows;
    for (size_t i = 0; i < ends.size(); ++i) {
      if (!chart_.series[i].x.empty()) rows.emplace_back(row_of(ends[i]) + 4, i);
    }
    std::ranges::sort(rows, {}, [](const auto& row) { return std::pair(-row.first, row.second); });
    double limit = bottom();
    for (auto& [row, index] : rows) {
      row = std::min(row, limit);
      limit = row - 14;
    }
    limit = top_;
    for (auto it = rows.rbegin(); it != rows.rend(); ++it) {
      const double row = std::max(it->first, limit);
      label_on_right(chart_.series[it->second].name, chart_.series[it->second].colour, row);
      limit = row + 14;
    }
  }

  void draw_key() {
    double row = 12;
    for (const Series& series : chart_.series) {
      add(label_at({0, row}, colour_class(series.colour) + " strong",
                   "— " + shortened(series.name, kLongestKey))
              .set("dx", -drawing_.left_margin));
      row += kLineHeight;
    }
  }

  void draw_milestone(const Milestone& milestone) {
    const double x = x_.position(milestone.x);
    const bool is_left = x < 0.6;
    add(line_between({x, top_}, {x, bottom()}, "rule"));
    add(label_at({x, top_ + 14}, "tick halo", milestone.name)
            .set("dx", is_left ? 6 : -6)
            .set("text-anchor", is_left ? "start" : "end"));
  }

  const SeriesChart& chart_;
  Scale x_;
  Scale y_;
  bool has_key_;
  double top_;
  Drawing drawing_;
};

// `shift` moves a series with intervals sideways by some pixels, so that none hides another's.
void draw_line(Frame& frame, const Series& series, double shift) {
  Element group("g");
  group.set("class", colour_class(series.colour));
  if (!series.low.empty()) group.set("transform", "translate(" + coordinate(shift) + ")");
  std::vector<Drawing::Point> points;
  for (const size_t i : thin(series.x, series.y)) {
    points.push_back(frame.point(series.x[i], series.y[i]));
    if (series.low.empty()) continue;
    group.add(line_between(frame.point(series.x[i], series.low[i]), frame.point(series.x[i], series.high[i]),
                           "interval"));
  }
  group.add(path_through(points, "curve"));
  if (points.size() <= kMostDots) {
    for (const Drawing::Point& point : points)
      group.add(Element("circle").set("cx", percent(point.x)).set("cy", point.y).set("r", 2.75));
  }
  frame.add(group);
}

}  // namespace

Drawing draw_lines(const SeriesChart& chart) {
  std::vector<double> values;
  std::vector<double> ends;
  for (const Series& series : chart.series) {
    values.insert(values.end(), series.y.begin(), series.y.end());
    values.insert(values.end(), series.high.begin(), series.high.end());
    ends.push_back(series.y.empty() ? 0 : series.y.back());
  }
  Frame frame(chart, Scale::fitting(values));
  const double step = std::min(4.0, 12.0 / chart.series.size());
  for (size_t i = 0; i < chart.series.size(); ++i)
    draw_line(frame, chart.series[i], step * (i - (chart.series.size() - 1) / 2.0));
  return frame.finish(ends);
}

Drawing draw_stacked(const SeriesChart& chart) {
  const std::vector<double>& x = chart.series.front().x;
  // Edge i lies under series i.
  std::vector<std::vector<double>> edges = {std::vector<double>(x.size())};
  for (const Series& series : chart.series) {
    edges.push_back(edges.back());
    std::ranges::transform(edges.back(), series.y, edges.back().begin(), std::plus());
  }
  Frame frame(chart, Scale::linear(0, x.empty() ? 0 : std::ranges::max(edges.back())));
  const std::vector<size_t> kept = thin(x, edges.back());
  std::vector<double> ends;
  for (size_t layer = 0; layer < chart.series.size() && !x.empty(); ++layer) {
    std::vector<Drawing::Point> outline;
    for (const size_t i : kept) outline.push_back(frame.point(x[i], edges[layer][i]));
    std::ranges::reverse(outline);
    for (const size_t i : kept) outline.push_back(frame.point(x[i], edges[layer + 1][i]));
    frame.add(path_through(outline, "area " + colour_class(chart.series[layer].colour)));
    ends.push_back((edges[layer].back() + edges[layer + 1].back()) / 2);
  }
  return frame.finish(ends);
}

}  // namespace cortado::lab::html
