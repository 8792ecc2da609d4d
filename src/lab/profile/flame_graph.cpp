#include "lab/profile/flame_graph.h"

#include <algorithm>
#include <numeric>

#include "lab/profile/flame_graph_assets.h"
#include "lab/terminal.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

using html::Element;

constexpr double kRowHeight = 18;
constexpr double kHeaderHeight = 52;
constexpr double kLegendStep = 96;
// Leaves out boxes that would stay under a pixel wide even after a tenfold zoom.
constexpr double kSmallestShare = 1e-4;

// The calls of one method from one stack, in all tiers.
struct Box {
  uint64_t weight() const { return std::accumulate(by_tier.begin(), by_tier.end(), uint64_t{0}); }

  std::array<uint64_t, kTierNames.size() + 1> by_tier{};
  std::map<std::string_view, Box> callees;
};

Box merge(const CollapsedStacks& stacks) {
  Box root;
  for (const auto& [stack, weight] : stacks) {
    Box* box = &root;
    root.by_tier[static_cast<size_t>(Tier::kNone)] += weight;
    for (const CollapsedFrame& frame : frames_of(stack)) {
      box = &box->callees[frame.name];
      box->by_tier[static_cast<size_t>(frame.tier)] += weight;
    }
  }
  return root;
}

std::string_view style_of(size_t tier) { return tier < kTierNames.size() ? kTierNames[tier] : "other"; }

class Painter {
 public:
  Painter(uint64_t total, bool is_of_allocations)
      : total_(std::max(static_cast<double>(total), 1.0)), is_of_allocations_(is_of_allocations) {}

  const Element& boxes() const { return boxes_; }
  double height() const { return kHeaderHeight + rows_ * kRowHeight; }

  void paint(std::string_view name, const Box& box, uint64_t start, int depth) {
    rows_ = std::max(rows_, depth + 1);
    const size_t main_tier = std::ranges::max_element(box.by_tier) - box.by_tier.begin();
    // An inner <svg> clips its label.
    boxes_.add(
        Element("svg", "box")
            .set("x", percent(start))
            .set("y", kHeaderHeight + depth * kRowHeight)
            .set("width", percent(box.weight()))
            .set("height", kRowHeight)
            .set("data-start", std::to_string(start))
            .set("data-end", std::to_string(start + box.weight()))
            .set("data-depth", depth)
            .add(Element("title").text(describe(name, box)))
            .add(Element("rect").set("class", style_of(main_tier)).set("width", "100%").set("height", "100%"))
            .add(Element("text").set("x", 3).set("y", 13).text(name)));
    for (const auto& [callee_name, callee] : box.callees) {
      if (share(callee.weight()) >= kSmallestShare) paint(callee_name, callee, start, depth + 1);
      start += callee.weight();
    }
  }

 private:
  double share(uint64_t weight) const { return static_cast<double>(weight) / total_; }
  std::string percent(uint64_t weight) const { return fmt::format("{:.3f}%", 100 * share(weight)); }

  std::string describe(std::string_view name, const Box& box) const {
    const auto weight = static_cast<double>(box.weight());
    std::string text =
        fmt::format("{}: {}, {:.1f}%", name,
                    is_of_allocations_ ? format_bytes(weight) : format_seconds(weight / kMicrosPerSecond),
                    100 * share(box.weight()));
    for (size_t tier = 0; tier < kTierNames.size(); ++tier) {
      if (box.by_tier[tier] != 0)
        text += fmt::format("; {:.0f}% {}", 100 * static_cast<double>(box.by_tier[tier]) / weight,
                            kTierNames[tier]);
    }
    return text;
  }

  double total_;
  bool is_of_allocations_;
  int rows_ = 0;
  Element boxes_{"g"};
};

Element legend(bool is_of_allocations) {
  Element entries("g");
  for (size_t tier = 0; tier <= kTierNames.size(); ++tier) {
    const double x = 4 + static_cast<double>(tier) * kLegendStep;
    entries.add(Element("rect")
                    .set("class", style_of(tier))
                    .set("x", x)
                    .set("y", 9)
                    .set("width", 12)
                    .set("height", 12));
    const std::string_view other = is_of_allocations ? "class" : "VM";
    entries.add(Element("text")
                    .set("x", x + 16)
                    .set("y", 19)
                    .text(tier < kTierNames.size() ? kTierNames[tier] : other));
  }
  return entries;
}

Element search_field() {
  // Unlike <input>, a <textarea> is written the same way in HTML and in XML.
  return Element("foreignObject")
      .set("x", "75%")
      .set("y", 4)
      .set("width", "24.5%")
      .set("height", 24)
      .add(Element("textarea").set("xmlns", "http://www.w3.org/1999/xhtml").set("placeholder", "Search"));
}

}  // namespace

Element flame_graph(const CollapsedStacks& stacks, bool is_of_allocations) {
  const Box root = merge(stacks);
  Painter painter(root.weight(), is_of_allocations);
  painter.paint("all", root, 0, 0);
  return Element("svg")
      .set("xmlns", "http://www.w3.org/2000/svg")
      .set("id", "flame")
      .set("width", "100%")
      .set("height", painter.height())
      .add(Element::verbatim("style", kFlameStyle))
      .add(legend(is_of_allocations))
      .add(search_field())
      .add(Element("text", "status")
               .set("x", 4)
               .set("y", 43)
               .text("Click a box to zoom in, and the top one to zoom out."))
      .add(painter.boxes())
      .add(Element::verbatim("script", kFlameScript));
}

}  // namespace cortado::lab
