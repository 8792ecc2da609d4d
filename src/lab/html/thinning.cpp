#include "lab/html/thinning.h"

#include <algorithm>
#include <numeric>

namespace cortado::lab::html {

std::vector<size_t> thin(std::span<const double> x, std::span<const double> y, size_t buckets) {
  std::vector<size_t> kept;
  if (x.size() <= 2 * buckets + 2) {
    kept.resize(x.size());
    std::iota(kept.begin(), kept.end(), 0);
    return kept;
  }
  kept = {0, x.size() - 1};
  size_t begin = 0;
  for (size_t bucket = 1; bucket <= buckets; ++bucket) {
    const double limit = x.front() + (x.back() - x.front()) * bucket / buckets;
    const size_t end = bucket == buckets ? x.size() : std::ranges::upper_bound(x, limit) - x.begin();
    if (end == begin) continue;
    const auto [lowest, highest] = std::minmax_element(y.begin() + begin, y.begin() + end);
    kept.push_back(lowest - y.begin());
    kept.push_back(highest - y.begin());
    begin = end;
  }
  std::ranges::sort(kept);
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  return kept;
}

}  // namespace cortado::lab::html
