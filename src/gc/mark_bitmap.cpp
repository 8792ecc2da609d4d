#include "gc/mark_bitmap.h"

#include <algorithm>

#include "gc/object_slots.h"

namespace cortado {

void MarkBitmap::mark_across_blocks(size_t first, size_t end) {
  const size_t last = end - 1;
  blocks_[first / kBlockWords] |= kAllBits << (first % kBlockWords);
  std::fill(&blocks_[first / kBlockWords + 1], &blocks_[last / kBlockWords], kAllBits);
  blocks_[last / kBlockWords] |= kAllBits >> (kBlockWords - 1 - last % kBlockWords);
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
}

}  // namespace cortado
