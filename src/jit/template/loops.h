// The loops of slot code, as ranges of instructions.
//
// A loop starts at the target of a backward jump, and extends to the last instruction that can lead
// back into it. That needs no dominators, and fits the order in which the translator lays out blocks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "slotcode/slot_code.h"
#include "support/arena.h"

namespace cortado {

struct Loop {
  struct SlotUse {
    uint32_t weight = 0;  // Reads and writes, those in inner loops counting more.
    Slot slot = 0;
    bool is_written = false;
  };

  SlotUse use_of(uint32_t slot) const {
    const auto found = std::ranges::lower_bound(uses, slot, {}, &SlotUse::slot);
    return found != uses.end() && found->slot == slot ? *found : SlotUse();
  }

  uint32_t header;
  uint32_t last;
  // Control can come in past the header, so what was known before the loop need not hold in it.
  bool is_open;
  std::span<const SlotUse> uses{};  // In rising order of slot.
  const Loop* outer = nullptr;      // The last earlier loop that includes the header.
};

// In the order of their headers. `side_entries` are further places where control comes in.
std::span<Loop> find_loops(const SlotCode& code, std::span<const uint32_t> side_entries, Arena& arena);

}  // namespace cortado
