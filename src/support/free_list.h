// Hands out pieces of a range whose contents cannot move, best fit first, and merges freed neighbours.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace cortado {

class FreeList {
 public:
  FreeList(uint32_t start, uint32_t size) { add(start, size); }

  std::optional<uint32_t> allocate(uint32_t size);
  void free(uint32_t start, uint32_t size);

  // Calls action(start, size).
  template <typename Action>
  void for_each_piece(Action action) const {
    for (const auto& [start, size] : by_start_) action(start, size);
  }

 private:
  using Pieces = std::map<uint32_t, uint32_t>;

  void add(uint32_t start, uint32_t size);
  void remove(Pieces::iterator piece);

  Pieces by_start_;
  std::set<std::pair<uint32_t, uint32_t>> by_size_;
};

}  // namespace cortado
