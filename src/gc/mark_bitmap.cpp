#include "gc/mark_bitmap.h"

#include <algorithm>

#include "gc/object_slots.h"

namespace cortado {

// The blocks between an object's first and last are its own.
void MarkBitmap::mark_middle(size_t first, size_t last) {
  for (size_t block = first / kBlockWords + 1; block < last / kBlockWords; ++block) {
    std::atomic_ref(blocks_[block]).store(kAllBits, std::memory_order_relaxed);
  }
  if (first / kRegionWords != last / kRegionWords) {
    overhangs_[first / kRegionWords] = {static_cast<uint32_t>(first), static_cast<uint32_t>(last + 1)};
  }
}

size_t MarkBitmap::next_set(size_t first, size_t limit, uint64_t flip) const {
  size_t block = first / kBlockWords;
  uint64_t bits = (blocks_[block] ^ flip) & (kAllBits << (first % kBlockWords));
  while (bits == 0) {
    if (++block * kBlockWords >= limit) return limit;
    bits = blocks_[block] ^ flip;
  }
  return std::min(block * kBlockWords + std::countr_zero(bits), limit);
}

void MarkBitmap::clear(std::span<std::byte> range) {
  const size_t first = word_index(range.data());
  const size_t end = align_up(word_index(range.data() + range.size()), kBlockWords);
  std::fill(&blocks_[first / kBlockWords], &blocks_[end / kBlockWords], 0);
  std::fill(&overhangs_[first / kRegionWords], &overhangs_[end / kRegionWords + 1], Extent{});
}

}  // namespace cortado
