// A hash map that only grows, and keeps its entries in the order of their adding, behind a small index.
//
// So a program that needs only the first few entries of a start-up image's map touches few pages.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "support/check.h"

namespace cortado {

// A Key has a hash() of 32 bits. Value{} stands for none.
template <typename Key, typename Value>
class OrderedMap {
 public:
  Value find(const Key& key) const {
    const uint32_t hash = key.hash();
    for (size_t i = hash; !index_.empty(); ++i) {
      const uint32_t word = index_[i & (index_.size() - 1)];
      if (word == 0) break;
      if ((word ^ hash) > kNumberMask) continue;
      const auto& [found, value] = entries_[(word & kNumberMask) - 1];
      if (found == key) return value;
    }
    return {};
  }

  // The key is new.
  void add(const Key& key, Value value) {
    CHECK(entries_.size() < kNumberMask);
    if (entries_.size() >= index_.size() / 4 * 3) reserve(entries_.size());
    entries_.emplace_back(key, value);
    enter(static_cast<uint32_t>(entries_.size()));
  }

  // So many further entries then move nothing.
  void reserve(size_t more) {
    const size_t room = entries_.size() + std::max(more, kLeastRoom);
    entries_.reserve(room);
    index_.assign(std::bit_ceil(room * 4 / 3 + 1), 0);
    for (uint32_t number = 1; number <= entries_.size(); ++number) enter(number);
  }

  std::span<const std::pair<Key, Value>> entries() const { return entries_; }

 private:
  static constexpr uint32_t kNumberMask = (1U << 24) - 1;
  static constexpr size_t kLeastRoom = 5;

  void enter(uint32_t number) {
    const uint32_t hash = entries_[number - 1].first.hash();
    size_t i = hash;
    while (index_[i & (index_.size() - 1)] != 0) ++i;
    index_[i & (index_.size() - 1)] = (hash & ~kNumberMask) | number;
  }

  std::vector<std::pair<Key, Value>> entries_;
  std::vector<uint32_t> index_;  // Open addressing: the top of the hash over the entry's number from 1.
};

}  // namespace cortado
