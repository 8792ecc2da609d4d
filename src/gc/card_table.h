// Finds old-to-young references without scanning the old generation.
//
// The write barrier (object.h) dirties the card of the slot it stores to, and a young collection
// treats the slots under dirty cards as roots. Cards of the young generation are never read.
//
// Invariant: at a safepoint, each old slot that points to a young object lies under a dirty card.
// Threads:   mutators only dirty cards; the collector cleans them while the world is stopped.
#pragma once

#include <cstddef>
#include <span>

#include "gc/reservation.h"
#include "object/object.h"

namespace cortado {

inline constexpr size_t kCardSize = size_t{1} << CardLayout::kShift;

// Removes from `range`, which starts at a card, all up to the end of its first run of dirty cards.
// Returns the memory under that run, cut at `longest` bytes, or nothing if all cards were clean. Cleans
// the run, except for a last card that reaches beyond the range.
std::span<std::byte> take_dirty_run(std::span<std::byte>& range, size_t longest = SIZE_MAX);

// The part of the card table that covers the range.
inline std::span<std::byte> cards_for(std::span<std::byte> range) {
  return {reinterpret_cast<std::byte*>(card_of(range.data())), range.size() / kCardSize};
}

// Every card that the range touches.
void clean_cards(std::span<std::byte> range);

// For each card of the old generation, the object or gap that covers its first byte.
class ObjectStarts {
 public:
  explicit ObjectStarts(size_t heap_span) : starts_(heap_span / kCardSize + 1) {}
  bool is_usable() const { return starts_.is_usable(); }

  // Threads may record different objects at once.
  void record(std::byte* start, size_t size) {
    const size_t offset = start - heap_base;
    for (size_t card = (offset + kCardSize - 1) / kCardSize; card * kCardSize < offset + size; ++card) {
      starts_[card] = static_cast<HeapRef>(offset >> kRefShift);
    }
  }

  std::byte* covering(const std::byte* card_start) const {
    return reinterpret_cast<std::byte*>(decode_non_null(starts_[(card_start - heap_base) / kCardSize]));
  }

  std::span<std::byte> memory_for(std::span<std::byte> range) const {
    return starts_.memory((range.data() - heap_base) / kCardSize, range.size() / kCardSize);
  }

 private:
  SideTable<HeapRef> starts_;
};

}  // namespace cortado
