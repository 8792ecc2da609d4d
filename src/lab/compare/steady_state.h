// Separates warm-up from the steady state in a series of iteration times.
//
// Change-point analysis cuts the series into segments of constant speed. The steady state starts at
// the first segment that runs at the final level. There is none if that is in the second half, or if
// the series later leaves the level for long or ends away from it.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace cortado::lab {

inline constexpr size_t kFewestIterations = 10;

// The start of each segment in the partition that minimises the squared deviations from the
// segments' means plus `penalty` for each segment.
std::vector<size_t> find_change_points(std::span<const double> values, double penalty);

// The first steady iteration. Fewer than kFewestIterations show no steady state.
std::optional<size_t> find_steady_state(std::span<const double> times);

}  // namespace cortado::lab
