// One bit for each 8-byte word of the heap, set for every word of a live object.
//
// Marking whole objects makes the bitmap say how much is live below any address, which is all that
// sliding compaction needs to know. Positions are word indices; see object_slots.h.
//
// Invariant: all bits are clear between collections.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gc/reservation.h"
#include "object/object.h"

namespace cortado {

class MarkBitmap {
 public:
  static constexpr size_t kBlockWords = 64;

  explicit MarkBitmap(size_t heap_span) : blocks_(heap_span / kObjectAlignment / kBlockWords + 1) {}
  bool is_usable() const { return blocks_.is_usable(); }

  bool is_marked(size_t word) const { return (blocks_[word / kBlockWords] >> (word % kBlockWords) & 1) != 0; }
  bool is_marked(HeapRef ref) const { return is_marked(static_cast<size_t>(ref)); }

  void mark(size_t first, size_t count) {
    const size_t shift = first % kBlockWords;
    if (shift + count > kBlockWords) [[unlikely]] {
      mark_across_blocks(first, first + count);
      return;
    }
    blocks_[first / kBlockWords] |= kAllBits >> (kBlockWords - count) << shift;
  }

  uint32_t count_in_block(size_t block) const { return std::popcount(blocks_[block]); }
  uint32_t count_in_block_below(size_t word) const {
    return std::popcount(blocks_[word / kBlockWords] & ~(kAllBits << (word % kBlockWords)));
  }

  // The first such word from `first` on, or `limit` if there is none below it.
  size_t next_marked(size_t first, size_t limit) const { return next_set(first, limit, 0); }
  size_t next_unmarked(size_t first, size_t limit) const { return next_set(first, limit, kAllBits); }

  std::span<std::byte> memory_for(std::span<std::byte> range) const {
    constexpr size_t kBlockSize = kBlockWords * kObjectAlignment;
    return blocks_.memory((range.data() - heap_base) / kBlockSize, range.size() / kBlockSize);
  }

  // Every block that the range touches.
  void clear(std::span<std::byte> range);

 private:
  static constexpr uint64_t kAllBits = ~uint64_t{0};

  void mark_across_blocks(size_t first, size_t end);
  size_t next_set(size_t first, size_t limit, uint64_t flip) const;

  SideTable<uint64_t> blocks_;
};

}  // namespace cortado
