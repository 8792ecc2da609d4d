#include "gc/card_table.h"

#include <algorithm>
#include <cstring>

#include "support/bits.h"

namespace cortado {
namespace {

size_t card_count(std::span<std::byte> range) { return align_up(range.size(), kCardSize) / kCardSize; }

}  // namespace

std::span<std::byte> take_dirty_run(std::span<std::byte>& range, size_t longest) {
  if (range.empty()) return {};
  uint8_t* const cards = card_of(range.data());
  auto* const first = static_cast<uint8_t*>(std::memchr(cards, CardLayout::kDirty, card_count(range)));
  if (first == nullptr) {
    range = {};
    return {};
  }
  const size_t most = std::min<size_t>(cards + card_count(range) - first, longest / kCardSize);
  const uint8_t* const last = std::find(first, first + most, CardLayout::kClean);
  const size_t from = (first - cards) * kCardSize;
  const size_t to = std::min((last - cards) * kCardSize, range.size());
  std::fill(first, cards + to / kCardSize, CardLayout::kClean);
  const std::span<std::byte> run = range.subspan(from, to - from);
  range = range.subspan(to);
  return run;
}

void clean_cards(std::span<std::byte> range) {
  std::memset(card_of(range.data()), CardLayout::kClean, card_count(range));
}

}  // namespace cortado
