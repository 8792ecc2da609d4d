#include "lab/html/bar_chart.h"

#include <algorithm>

#include "lab/html/scale.h"

namespace cortado::lab::html {
namespace {

constexpr double kRowHeight = 42;
constexpr double kNameHeight = 19;
constexpr double kBarHeight = 16;
constexpr size_t kLongestName = 80;

// One very wide interval must not shrink every bar, so the axis may end before it does.
Scale scale_for(const BarChart& chart) {
  double longest = chart.reference.value_or(0);
  double highest = 0;
  for (const Bar& bar : chart.bars) {
    longest = std::max(longest, bar.value.value_or(0));
    highest = std::max(highest, bar.high);
  }
  return Scale::up_to(std::clamp(highest, longest, 2 * longest));
}

Element bar_shapes(const Bar& bar, const Scale& scale, double top) {
  const double middle = top + kBarHeight / 2;
  Element group("g");
  if (!bar.value)
    return group.add(label_at({0, middle + 4}, "failed halo", shortened(bar.label, kLongestName)));

  double end = scale.position(*bar.value);
  group.add(Element("rect")
                .set("class", colour_class(bar.colour))
                .set("y", top)
                .set("width", percent(end))
                .set("height", kBarHeight)
                .set("rx", 2));
  if (bar.low < bar.high) {
    const double start = scale.position(bar.low);
    end = scale.position(bar.high);
    group.add(line_between({start, middle}, {end, middle}, "interval"));
    group.add(line_between({start, middle - 4}, {start, middle + 4}, "interval"));
    if (scale.covers(bar.high)) group.add(line_between({end, middle - 4}, {end, middle + 4}, "interval"));
  }
  return group.add(label_at({end, middle + 4}, "strong halo", bar.label).set("dx", 6));
}

}  // namespace

Drawing draw(const BarChart& chart) {
  const Scale scale = scale_for(chart);
  const double bottom = kRowHeight * chart.bars.size();
  Drawing drawing;
  drawing.height = bottom + 38;
  drawing.left_margin = 4;
  for (const Tick& tick : scale.ticks()) {
    const double x = scale.position(tick.value);
    drawing.add(line_between({x, kNameHeight}, {x, bottom}, "grid"));
    drawing.add(label_at({x, bottom + 15}, "tick", tick.label).set("text-anchor", "middle"));
  }
  drawing.add(label_at({0.5, bottom + 33}, "tick", shortened(chart.axis_title, kLongestName))
                  .set("text-anchor", "middle"));
  if (chart.reference) {
    const double x = scale.position(*chart.reference);
    drawing.add(line_between({x, kNameHeight}, {x, bottom}, "rule"));
  }
  double top = 0;
  for (const Bar& bar : chart.bars) {
    drawing.add(label_at({0, top + 14}, "name halo", shortened(bar.name, kLongestName))
                    .add(Element("title").text(bar.name)));
    drawing.add(bar_shapes(bar, scale, top + kNameHeight));
    if (bar.value) drawing.right_margin = std::max(drawing.right_margin, label_width(bar.label) + 10);
    top += kRowHeight;
  }
  return drawing;
}

}  // namespace cortado::lab::html
