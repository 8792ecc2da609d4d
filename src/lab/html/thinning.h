// Shortens a long series to what a chart can show.
#pragma once

#include <span>
#include <vector>

namespace cortado::lab::html {

// The rising indices of at most `2 * buckets + 2` points: both ends, and the lowest and highest point in
// each stretch of x, so that no spike is lost. `x` does not fall.
std::vector<size_t> thin(std::span<const double> x, std::span<const double> y, size_t buckets = 400);

}  // namespace cortado::lab::html
