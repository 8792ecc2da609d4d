#include "lab/html/scale.h"

#include <algorithm>
#include <cmath>

#include "support/format.h"

namespace cortado::lab::html {
namespace {

constexpr double kMostSteps = 6;
// On a linear axis, the least of values this far apart could not be told from zero.
constexpr double kLogarithmicRatio = 30;
constexpr double kLeastLabelDistance = 0.08;
// Keeps a rounding error from adding a step.
constexpr double kSlack = 1e-9;

double power_of_ten_below(double value) { return std::pow(10, std::floor(std::log10(value) + kSlack)); }

// The least of 1, 2 or 5 times a power of ten that is at least `value`.
double round_up(double value) {
  const double power = power_of_ten_below(value);
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= value * (1 - kSlack)) return factor * power;
  }
  return 10 * power;
}

Tick tick_at(double value, double precision) {
  const int decimals = std::max(0, -static_cast<int>(std::lround(std::log10(power_of_ten_below(precision)))));
  return {value, value == 0 ? "0" : fmt::format("{:.{}f}", value, decimals)};
}

bool spans_magnitudes(double low, double high) { return low > 0 && high / low >= kLogarithmicRatio; }

}  // namespace

Scale Scale::linear(double low, double high) {
  if (high <= low) high = low + 1;
  const double step = round_up((high - low) / kMostSteps);
  const auto first = static_cast<int64_t>(std::floor(low / step + kSlack));
  const auto last = static_cast<int64_t>(std::ceil(high / step - kSlack));
  Scale scale(first * step, last * step, false);
  for (int64_t i = first; i <= last; ++i) scale.ticks_.push_back(tick_at(i * step, step));
  return scale;
}

Scale Scale::logarithmic(double low, double high) {
  const double power = power_of_ten_below(low);
  const double start = low >= 5 * power ? 5 * power : low >= 2 * power ? 2 * power : power;
  Scale scale(start, round_up(std::max(high, 1.5 * start)), true);
  const double decades = std::log10(scale.high_ / scale.low_);
  const int stride = static_cast<int>(std::ceil(decades / kMostSteps));
  for (int exponent = 0; exponent <= decades + 1; exponent += stride) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * power * std::pow(10, exponent);
      const bool is_inside = value >= scale.low_ * (1 - kSlack) && value <= scale.high_ * (1 + kSlack);
      if (is_inside && (factor == 1 || decades < 2.5)) scale.ticks_.push_back(tick_at(value, value));
    }
  }
  return scale;
}

Scale Scale::fitting(std::span<const double> values) {
  if (values.empty()) return linear(0, 1);
  const auto [low, high] = std::ranges::minmax(values);
  return spans_magnitudes(low, high) ? logarithmic(low, high) : linear(std::min(low, 0.0), high);
}

Scale Scale::up_to(double high) {
  Scale scale = linear(0, high);
  if (high > 0) scale.high_ = high;
  std::erase_if(scale.ticks_, [&](const Tick& tick) { return tick.value > scale.high_ * (1 + kSlack); });
  return scale;
}

Scale Scale::at(std::vector<Tick> ticks) {
  std::ranges::sort(ticks, {}, &Tick::value);
  const double low = ticks.front().value;
  const double high = ticks.back().value;
  // Values that double, as sizes do, ask for it too.
  const bool crowds_low_end = ticks.size() > 2 && low > 0 && ticks[ticks.size() / 2].value < 0.4 * high;
  Scale scale(low, high, spans_magnitudes(low, high) || crowds_low_end);
  for (Tick& tick : ticks) {
    if (scale.ticks_.empty() ||
        scale.position(tick.value) - scale.position(scale.ticks_.back().value) >= kLeastLabelDistance) {
      scale.ticks_.push_back(std::move(tick));
    }
  }
  return scale;
}

double Scale::position(double value) const {
  if (high_ == low_) return 0.5;
  value = std::clamp(value, low_, high_);
  return is_logarithmic_ ? std::log(value / low_) / std::log(high_ / low_) : (value - low_) / (high_ - low_);
}

}  // namespace cortado::lab::html
