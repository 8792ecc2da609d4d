// The live slots at the point that the compiler has reached, and the allocation of registers to them.
//
// A value gets a register when an instruction needs one, and keeps it until the value dies, a call
// comes, or it is the least recently used and another needs its place. It is written to the frame
// only then.
//
// Invariant: each live slot is a constant, in a register or in the frame, or several of these.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "jit/template/mover.h"
#include "jit/template/slot_value.h"
#include "support/arena.h"

namespace cortado {

constexpr uint32_t registers_of_class(bool is_float) {
  return is_float ? kFloatValueRegisters << SavedRegisters::kFirstFloat : kValueRegisters;
}

class FrameState {
 public:
  FrameState(Mover& mover, Arena& arena) : mover_(mover), arena_(arena) {}

  void reserve(uint32_t slot_count);
  uint32_t new_id() { return ++last_id_; }

  const SlotValue& operator[](uint32_t slot) const { return slots_[slot]; }
  // Gives the value a new id if it has none.
  void set(uint32_t slot, SlotValue value);
  void copy(uint32_t to, uint32_t from);
  void kill(uint32_t slot);

  // Calls action(value) for the live slots from `first` on, which may kill them.
  template <typename Action>
  void for_each(uint32_t first, Action action) {
    for (uint32_t w = first / 64; w < live_.size(); ++w) {
      const uint64_t wanted = w == first / 64 ? ~uint64_t{0} << (first % 64) : ~uint64_t{0};
      for (uint64_t bits = live_[w] & wanted; bits != 0; bits &= bits - 1)
        action(slots_[w * 64 + std::countr_zero(bits)]);
    }
  }

  // Applies a fact to this slot and, unless there are too many to search, to all that hold its value.
  template <typename Learn>
  void learn(uint32_t slot, Learn apply) {
    if (live_count_ > kMostSlotsSearched) return apply(slots_[slot]);
    for_each(0, [&, id = slots_[slot].id](SlotValue& value) {
      if (value.id == id) apply(value);
    });
  }

  // The registers that these two return are not taken away before unpin().
  Register load(uint32_t slot, bool is_float);
  Register allocate(bool is_float, Register preferred = kNoRegister);
  void unpin() { pinned_ = 0; }
  uint32_t user_count(Register reg) const { return users_[reg]; }
  // Those that allocate() takes only when asked for them, or when there are no others.
  void set_spared_registers(uint32_t registers) { spared_ = registers; }

  // Empties the registers, but for those in the mask.
  void spill_all(uint32_t except = 0);

  template <typename Predicate>
  Snapshot snapshot(Predicate includes) {
    scratch_.clear();
    for_each(0, [&](const SlotValue& value) {
      if (includes(value.slot)) scratch_.push_back(value);
    });
    return arena_.copy<SlotValue>(scratch_);
  }
  void restore(Snapshot snapshot);

 private:
  static constexpr uint32_t kMostSlotsSearched = 100;

  void attach(SlotValue& value, Register reg);
  void detach(SlotValue& value);
  void spill(SlotValue& value);
  Register pin(Register reg);

  Mover& mover_;
  Arena& arena_;
  std::vector<SlotValue> slots_;
  std::vector<uint64_t> live_;
  std::vector<SlotValue> scratch_;
  uint32_t users_[SavedRegisters::kCount] = {};
  uint32_t last_use_[SavedRegisters::kCount] = {};
  uint16_t last_user_[SavedRegisters::kCount] = {};
  uint32_t live_count_ = 0;
  uint32_t occupied_ = 0;
  uint32_t pinned_ = 0;
  uint32_t spared_ = 0;
  uint32_t clock_ = 0;
  uint32_t last_id_ = 0;
};

}  // namespace cortado
