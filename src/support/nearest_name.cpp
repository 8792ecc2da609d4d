#include "support/nearest_name.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

#include "support/format.h"

namespace cortado {
namespace {

size_t edit_distance_ignoring_case(std::string_view from, std::string_view to) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= to.size(); ++i) {
      const size_t substituted = diagonal + (lower(letter) == lower(to[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({substituted, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

void NearestName::consider(std::string_view candidate) {
  const size_t distance = edit_distance_ignoring_case(misspelt_, candidate);
  if (distance < distance_to_beat_) {
    distance_to_beat_ = distance;
    nearest_ = candidate;
  }
}

std::string NearestName::suggestion() const {
  return nearest_.empty() ? "" : fmt::format(". Did you mean '{}'?", nearest_);
}

}  // namespace cortado
