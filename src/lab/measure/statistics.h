// Typical times and their ratios, with 95% confidence intervals.
//
// Noise multiplies a time and now and then adds much to it, so a typical time is the trimmed mean
// of logarithms, with a t interval. The margin of a ratio is the root of the two squared margins.
#pragma once

#include <optional>
#include <span>

namespace cortado::lab {

struct Interval {
  double low;
  double high;
};

struct Estimate {
  double value;
  std::optional<Interval> interval;  // None from a single run.
};

// Times are positive, and there is at least one.
Estimate estimate_time(std::span<const double> times);
Estimate estimate_ratio(std::span<const double> numerators, std::span<const double> denominators);

double median_of(std::span<const double> values);

}  // namespace cortado::lab
