#include "support/free_list.h"

namespace cortado {

void FreeList::add(uint32_t start, uint32_t size) {
  by_start_.emplace(start, size);
  by_size_.emplace(size, start);
}

void FreeList::remove(Pieces::iterator piece) {
  by_size_.erase({piece->second, piece->first});
  by_start_.erase(piece);
}

std::optional<uint32_t> FreeList::allocate(uint32_t size) {
  const auto fit = by_size_.lower_bound({size, 0});
  if (fit == by_size_.end()) return std::nullopt;
  const auto [available, start] = *fit;
  remove(by_start_.find(start));
  if (available > size) add(start + size, available - size);
  return start;
}

void FreeList::free(uint32_t start, uint32_t size) {
  if (const auto next = by_start_.find(start + size); next != by_start_.end()) {
    size += next->second;
    remove(next);
  }
  if (const auto next = by_start_.lower_bound(start); next != by_start_.begin()) {
    if (const auto previous = std::prev(next); previous->first + previous->second == start) {
      start = previous->first;
      size += previous->second;
      remove(previous);
    }
  }
  add(start, size);
}

}  // namespace cortado
