// Which slots hold a value that may yet be read, and which of those hold references.
//
// Every read of a slot says whether it reads a reference, so one backward analysis gives both. In
// verified code a live slot has the same kind of value on all paths, which makes the maps exact.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "slotcode/slot_code.h"

namespace cortado {

// When, in the execution of an instruction, a frame is looked at.
enum class Moment : uint8_t {
  kBefore,  // Its inputs are still needed.
  kInCall,  // It has passed its inputs on, and waits for a result or an exception.
};

class Liveness {
 public:
  explicit Liveness(const SlotCode& code);

  bool is_live_before(uint32_t index, Slot slot) const {
    return (row(index)[slot / 64].live >> (slot % 64) & 1) != 0;
  }
  bool is_live_in_call(uint32_t index, Slot slot) const {
    return (in_call(index, slot / 64).live >> (slot % 64) & 1) != 0;
  }

  // Calls action(slot, is_reference) in rising order of slot.
  template <typename Action>
  void for_each_live(uint32_t index, Moment moment, Action action) const {
    for (uint32_t w = 0; w < width_; ++w) {
      const Word word = moment == Moment::kBefore ? row(index)[w] : in_call(index, w);
      for (uint64_t bits = word.live; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        action(static_cast<Slot>(w * 64 + bit), (word.references >> bit & 1) != 0);
      }
    }
  }

 private:
  struct Word {
    uint64_t live;
    uint64_t references;

    void operator|=(const Word& other) {
      live |= other.live;
      references |= other.references;
    }
    bool operator==(const Word&) const = default;
  };

  Word* row(uint32_t index) const { return words_ + static_cast<size_t>(index) * width_; }
  Word in_call(uint32_t index, uint32_t w) const;
  bool update(uint32_t index);

  const SlotCode& code_;
  uint32_t width_;
  Word* words_;
};

}  // namespace cortado
