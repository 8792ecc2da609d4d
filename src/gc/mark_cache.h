// Gathers one worker's marks, so that a bitmap block takes one atomic write rather than one an object.
//
// Other workers do not see a mark until it is flushed, and may scan the same object again.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "gc/mark_bitmap.h"

namespace cortado {

class MarkCache {
 public:
  explicit MarkCache(MarkBitmap& bitmap) : bitmap_(bitmap) {}

  // For an object within one block. False if the cache holds its mark already.
  [[gnu::always_inline]] bool mark(size_t first, size_t count) {
    const size_t block = first / MarkBitmap::kBlockWords;
    const uint64_t bits = MarkBitmap::bits_in_first_block(first, count);
    Entry& entry = entries_[block % entries_.size()];
    if (entry.block != block) {
      flush(entry);
      entry.block = block;
    }
    const bool is_new = (entry.bits & bits) == 0;
    entry.bits |= bits;
    return is_new;
  }

  void flush() {
    for (Entry& entry : entries_) flush(entry);
  }

 private:
  struct Entry {
    size_t block = 0;
    uint64_t bits = 0;
  };

  void flush(Entry& entry) {
    if (entry.bits != 0) bitmap_.merge(entry.block, entry.bits);
    entry.bits = 0;
  }

  MarkBitmap& bitmap_;
  std::array<Entry, 128> entries_{};
};

}  // namespace cortado
