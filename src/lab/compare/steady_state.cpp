#include "lab/compare/steady_state.h"

#include <algorithm>
#include <cmath>

#include "lab/measure/statistics.h"

namespace cortado::lab {
namespace {

// Levels this close, in logarithms, are the same however quiet the series is.
constexpr double kLeastTolerance = 0.05;
constexpr double kLeastShareAtLevel = 0.75;
// Times the variance and log(n). Timings are correlated, so Schwarz's 2 would cut them up finely.
constexpr double kPenaltyFactor = 10;
// The median distance between two normal values, in standard deviations.
constexpr double kMedianDistance = 0.954;

// From the differences of neighbours, which a few shifts of the level do not affect.
double deviation_of_noise(std::span<const double> values) {
  std::vector<double> steps;
  for (size_t i = 1; i < values.size(); ++i) steps.push_back(std::abs(values[i] - values[i - 1]));
  return median_of(steps) / kMedianDistance;
}

// A running median removes a lone pause, and keeps shifts where they are. The first values stay,
// since one slow call may be all of the warm-up.
std::vector<double> without_spikes(std::span<const double> values) {
  constexpr size_t kReach = 2;
  std::vector<double> smooth;
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t reach = std::min(i, kReach);
    const size_t size = 2 * reach + 1;
    smooth.push_back(median_of(values.subspan(std::min(i - reach, values.size() - size), size)));
  }
  return smooth;
}

}  // namespace

std::vector<size_t> find_change_points(std::span<const double> values, double penalty) {
  // For each length of prefix: its least cost, and where its last segment then starts.
  std::vector<double> costs(values.size() + 1, INFINITY);
  std::vector<size_t> last_starts(values.size() + 1);
  costs[0] = 0;
  for (size_t end = 1; end <= values.size(); ++end) {
    double sum = 0;
    double squares = 0;
    for (size_t start = end; start-- > 0;) {
      const double offset = values[start] - values[end - 1];
      sum += offset;
      squares += offset * offset;
      const double cost = costs[start] + squares - sum * sum / (end - start) + penalty;
      if (cost > costs[end]) continue;
      costs[end] = cost;
      last_starts[end] = start;
    }
  }
  std::vector<size_t> starts;
  for (size_t end = values.size(); end > 0; end = last_starts[end]) starts.push_back(last_starts[end]);
  std::ranges::reverse(starts);
  return starts;
}

std::optional<size_t> find_steady_state(std::span<const double> times) {
  const size_t count = times.size();
  if (count < kFewestIterations) return std::nullopt;
  std::vector<double> logs;
  for (const double time : times) logs.push_back(std::log(time));
  const double noise = deviation_of_noise(logs);
  const double tolerance = std::max(kLeastTolerance, noise);
  const double level = median_of(std::span(logs).subspan(count / 2));
  std::vector<size_t> bounds =
      find_change_points(without_spikes(logs), kPenaltyFactor * noise * noise * std::log(count));
  bounds.push_back(count);

  std::optional<size_t> first;
  size_t iterations_at_level = 0;
  bool is_at_level = false;
  for (size_t i = 0; i + 1 < bounds.size(); ++i) {
    const auto segment = std::span(logs).subspan(bounds[i], bounds[i + 1] - bounds[i]);
    is_at_level = std::abs(median_of(segment) - level) <= tolerance;
    if (!is_at_level) continue;
    first = first.value_or(bounds[i]);
    iterations_at_level += segment.size();
  }
  const bool is_steady =
      is_at_level && *first <= count / 2 && iterations_at_level >= kLeastShareAtLevel * (count - *first);
  return is_steady ? first : std::nullopt;
}

}  // namespace cortado::lab
