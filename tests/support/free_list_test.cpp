#include "support/free_list.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

namespace cortado {
namespace {

// The model has a letter for each unit: '.' if it is free.
std::optional<uint32_t> best_fit(const std::string& units, uint32_t size) {
  std::optional<uint32_t> best;
  size_t best_size = SIZE_MAX;
  for (size_t start = units.find('.'); start != std::string::npos;) {
    const size_t end = std::min(units.find('#', start), units.size());
    if (end - start >= size && end - start < best_size) {
      best = start;
      best_size = end - start;
    }
    start = units.find('.', end);
  }
  return best;
}

TEST(FreeList, AgreesWithAModelOfBestFit) {
  std::mt19937 random(1);
  std::string units(500, '.');
  FreeList list(0, units.size());
  std::vector<std::pair<uint32_t, uint32_t>> taken;
  for (int step = 0; step < 5000; ++step) {
    if (taken.empty() || random() % 5 < 3) {
      const uint32_t size = 1 + random() % 40;
      const std::optional<uint32_t> start = list.allocate(size);
      ASSERT_EQ(start, best_fit(units, size)) << "step " << step;
      if (!start) continue;
      units.replace(*start, size, size, '#');
      taken.emplace_back(*start, size);
    } else {
      std::swap(taken[random() % taken.size()], taken.back());
      const auto [start, size] = taken.back();
      taken.pop_back();
      list.free(start, size);
      units.replace(start, size, size, '.');
    }
  }
}

}  // namespace
}  // namespace cortado
