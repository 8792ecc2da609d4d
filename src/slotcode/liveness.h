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

// Few instructions of a method with many slots have a stored row, so memory grows with the code's size
// alone. The others' rows follow from the next stored one.
class Liveness {
  struct Word {
    uint64_t live;
    uint64_t references;

    void operator|=(const Word& other) {
      live |= other.live;
      references |= other.references;
    }
    bool operator==(const Word&) const = default;
  };

 public:
  // The slots that are live at one moment. It answers fastest when asked in order of slot.
  class Slots {
   public:
    Slots(const Liveness& liveness, uint32_t index, Moment moment)
        : liveness_(liveness), index_(index), moment_(moment) {}

    bool contains(Slot slot) {
      if (slot / 64U != w_) {
        w_ = slot / 64;
        live_ = liveness_.word_at(index_, moment_, w_).live;
      }
      return (live_ >> (slot % 64) & 1) != 0;
    }

   private:
    const Liveness& liveness_;
    uint32_t index_;
    Moment moment_;
    uint32_t w_ = UINT32_MAX;
    uint64_t live_ = 0;
  };

  explicit Liveness(const SlotCode& code);

  Slots at(uint32_t index, Moment moment) const { return {*this, index, moment}; }

  // Whether the slot is live before the next instruction. Fastest for this one's inputs and result.
  bool is_live_after(uint32_t index, Slot slot) const;

  // Calls action(slot, is_reference) in rising order of slot.
  template <typename Action>
  void for_each_live(uint32_t index, Moment moment, Action action) const {
    for (uint32_t w = 0; w < width_; ++w) {
      const Word word = word_at(index, moment, w);
      for (uint64_t bits = word.live; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        action(static_cast<Slot>(w * 64 + bit), (word.references >> bit & 1) != 0);
      }
    }
  }

 private:
  // What a wide method keeps for each instruction in place of a row.
  struct Step {
    static constexpr uint32_t kNoRow = (1 << 24) - 1;
    static constexpr uint32_t kResult = 1 << Instruction::kInlineInputs;

    uint32_t row : 24 = kNoRow;
    uint32_t survivors : 8 = 0;  // A bit for each inline input that is live afterwards, and kResult.
  };

  // Null if none is stored.
  Word* row(uint32_t index) const {
    if (steps_ == nullptr) return words_ + static_cast<size_t>(index) * width_;
    return steps_[index].row != Step::kNoRow ? words_ + size_t{steps_[index].row} * width_ : nullptr;
  }
  Word word_at(uint32_t index, Moment moment, uint32_t w) const {
    return moment == Moment::kBefore && steps_ == nullptr ? row(index)[w] : derive(index, moment, w);
  }
  Word derive(uint32_t index, Moment moment, uint32_t w) const;
  // Turns some words of the next instruction's row, from `first` on, into this one's.
  void step_back(uint32_t index, Moment moment, uint32_t first, std::span<Word> words) const;
  uint32_t choose_rows();
  void note_survivors(uint32_t index, std::span<const Word> after);
  bool sweep(std::span<Word> current);

  const SlotCode& code_;
  uint32_t width_;
  Step* steps_ = nullptr;  // Null if each instruction has a row.
  Word* words_ = nullptr;
};

}  // namespace cortado
