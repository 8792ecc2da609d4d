// One bit for each 8-byte word of the heap, set for every word of a live object.
//
// Marking whole objects makes the bitmap say how much is live below any address, which is all that
// sliding compaction needs to know. Positions are word indices; see object_slots.h.
//
// Invariant: all bits are clear between collections.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gc/reservation.h"
#include "gc/worker_pool.h"
#include "object/object.h"

namespace cortado {

class MarkBitmap {
 public:
  static constexpr size_t kBlockWords = 64;
  // The unit of work in compaction. A region fits a core's own cache.
  static constexpr size_t kRegionWords = 16384;

  explicit MarkBitmap(size_t heap_span)
      : blocks_(heap_span / kObjectAlignment / kBlockWords + 1),
        overhangs_(heap_span / kObjectAlignment / kRegionWords + 2) {}
  bool is_usable() const { return blocks_.is_usable() && overhangs_.is_usable(); }

  bool is_marked(size_t word) const {
    const uint64_t bits = std::atomic_ref(blocks_[word / kBlockWords]).load(std::memory_order_relaxed);
    return (bits >> (word % kBlockWords) & 1) != 0;
  }
  bool is_marked(HeapRef ref) const { return is_marked(static_cast<size_t>(ref)); }
  void prefetch(HeapRef ref) const { __builtin_prefetch(&blocks_[static_cast<size_t>(ref) / kBlockWords]); }

  static bool crosses_blocks(size_t first, size_t count) { return first % kBlockWords + count > kBlockWords; }
  static uint64_t bits_in_first_block(size_t first, size_t count) {
    return kAllBits >> (kBlockWords - std::min(count, kBlockWords)) << (first % kBlockWords);
  }
  void merge(size_t block, uint64_t bits) {
    std::atomic_ref(blocks_[block]).fetch_or(bits, std::memory_order_relaxed);
  }

  // Marks an object that was unmarked a moment ago. False if another worker has been quicker.
  template <Company kCompany = Company::kAlone>
  [[gnu::always_inline]] bool mark(size_t first, size_t count) {
    if (!set<kCompany>(first / kBlockWords, bits_in_first_block(first, count))) return false;
    if (crosses_blocks(first, count)) [[unlikely]] {
      const size_t last = first + count - 1;
      set<kCompany>(last / kBlockWords, kAllBits >> (kBlockWords - 1 - last % kBlockWords));
      mark_middle(first, last);
    }
    return true;
  }

  struct Extent {
    uint32_t first = 0;
    uint32_t end = 0;
  };
  // The marked object that starts in the region of `word` and reaches beyond it; zeroes if none does.
  Extent overhang(size_t word) const { return overhangs_[word / kRegionWords]; }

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

  template <Company kCompany>
  [[gnu::always_inline]] bool set(size_t block, uint64_t bits) {
    if (kCompany == Company::kAlone) {
      blocks_[block] |= bits;
      return true;
    }
    const std::atomic_ref shared(blocks_[block]);
    uint64_t seen = shared.load(std::memory_order_relaxed);
    while ((seen & bits) == 0) {
      if (shared.compare_exchange_weak(seen, seen | bits, std::memory_order_relaxed)) return true;
    }
    return false;
  }
  void mark_middle(size_t first, size_t last);
  size_t next_set(size_t first, size_t limit, uint64_t flip) const;

  SideTable<uint64_t> blocks_;
  SideTable<Extent> overhangs_;
};

}  // namespace cortado
