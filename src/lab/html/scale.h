// Maps values to positions along an axis, and chooses the axis's ticks.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace cortado::lab::html {

struct Tick {
  double value;
  std::string label;
};

class Scale {
 public:
  // These three widen the range to round ends.
  static Scale linear(double low, double high);
  static Scale logarithmic(double low, double high);
  // From zero, or logarithmic if the values ask for it.
  static Scale fitting(std::span<const double> values);
  // From zero to exactly `high`, as for the time of a run.
  static Scale up_to(double high);
  // An axis with just these ticks, less those whose labels would collide.
  static Scale at(std::vector<Tick> ticks);

  // 0 at the low end and 1 at the high end. A value beyond an end is put there.
  double position(double value) const;
  bool covers(double value) const { return low_ <= value && value <= high_; }
  const std::vector<Tick>& ticks() const { return ticks_; }
  bool is_logarithmic() const { return is_logarithmic_; }

 private:
  Scale(double low, double high, bool is_logarithmic)
      : low_(low), high_(high), is_logarithmic_(is_logarithmic) {}

  double low_;
  double high_;
  bool is_logarithmic_;
  std::vector<Tick> ticks_;
};

}  // namespace cortado::lab::html
