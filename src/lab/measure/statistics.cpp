#include "lab/measure/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace cortado::lab {
namespace {

constexpr double kUpperTail = 0.025;
constexpr size_t kOneTrimmedIn = 5;  // At each end.

struct Location {
  double mean;
  std::optional<double> margin;
};

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

// The trimmed mean of the logarithms. Its standard error comes from the winsorised sample, in which
// each trimmed value counts as the nearest kept one.
Location locate(std::span<const double> times) {
  std::vector<double> logs;
  for (const double time : times) logs.push_back(std::log(time));
  std::ranges::sort(logs);
  const size_t trimmed = logs.size() / kOneTrimmedIn;
  const std::span<const double> kept = std::span(logs).subspan(trimmed, logs.size() - 2 * trimmed);
  const double freedom = kept.size() - 1.0;
  if (freedom == 0) return {mean_of(kept), std::nullopt};

  for (double& value : logs) value = std::clamp(value, kept.front(), kept.back());
  const double centre = mean_of(logs);
  double squares = 0;
  for (const double value : logs) squares += (value - centre) * (value - centre);
  const double t = quantile(complement(boost::math::students_t(freedom), kUpperTail));
  return {mean_of(kept), t * std::sqrt(squares / (kept.size() * freedom))};
}

Estimate exponential_of(const Location& location) {
  Estimate estimate = {std::exp(location.mean), std::nullopt};
  if (location.margin)
    estimate.interval = {std::exp(location.mean - *location.margin),
                         std::exp(location.mean + *location.margin)};
  return estimate;
}

}  // namespace

Estimate estimate_time(std::span<const double> times) { return exponential_of(locate(times)); }

Estimate estimate_ratio(std::span<const double> numerators, std::span<const double> denominators) {
  const Location above = locate(numerators);
  const Location below = locate(denominators);
  Location difference = {above.mean - below.mean, std::nullopt};
  // Pooling the degrees of freedom, as Welch does, covers too rarely when one side has two runs.
  if (above.margin && below.margin) difference.margin = std::hypot(*above.margin, *below.margin);
  return exponential_of(difference);
}

double median_of(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
}

}  // namespace cortado::lab
