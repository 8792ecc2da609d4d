// A method's slot code, and the layout of the frame that runs it.
//
//   | return address | last slot | ... | slot 0 | Method (4) | saved instruction (4) | <- rsp
//
// The parameters are the first slots. Locals and operand stack entries get a slot at their first use.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "classfile/types.h"
#include "slotcode/instruction.h"

namespace cortado {

class Arena;
class Liveness;

struct FrameLayout {
  static constexpr int32_t kSavedInstruction = 0;
  static constexpr int32_t kMethod = 4;
  static constexpr int32_t kSlots = 8;
  static constexpr int32_t kSlotSize = 8;
  static constexpr int32_t kReturnAddressSize = 8;

  static constexpr int32_t slot_offset(uint32_t slot) {
    return kSlots + static_cast<int32_t>(slot) * kSlotSize;
  }
  // Without the return address. With it, the size is a multiple of 16, as calls to C++ need.
  static constexpr uint32_t size_for(uint32_t slot_count) { return slot_offset((slot_count + 1) & ~1U); }
};

// The rarely needed half of an instruction.
struct Origin {
  Bci bci{};
  uint16_t handler_set = 0;
  uint8_t reference_inputs = 0;  // A bit for each inline input.
  BasicType result_type = BasicType::kVoid;
};

struct CatchTarget {
  CpIndex catch_type;  // kNoCpIndex for any throwable.
  uint32_t index;      // Of its Catch instruction.
};

class SlotCode {
 public:
  uint32_t size() const { return static_cast<uint32_t>(instructions.size()); }
  uint32_t frame_size() const { return FrameLayout::size_for(slot_count); }
  uint32_t index_of(const Instruction* instruction) const {
    return static_cast<uint32_t>(instruction - instructions.data());
  }
  static uint32_t index_at(uint32_t index, int32_t distance) {
    return index + distance / static_cast<int32_t>(sizeof(Instruction));
  }

  // In the order in which they are tried. Empty for an instruction that cannot throw.
  std::span<const CatchTarget> handlers_of(uint32_t index) const {
    const uint16_t set = origins[index].handler_set;
    if (set == 0) return {};
    return catch_targets.subspan(handler_set_ends[set - 1],
                                 handler_set_ends[set] - handler_set_ends[set - 1]);
  }

  // Calls action(slot, is_reference).
  template <typename Action>
  void for_each_input(uint32_t index, Action action) const {
    const Instruction& instruction = instructions[index];
    for (uint32_t i = 0; i < instruction.form.input_count; ++i) {
      if (instruction.has_input_list()) {
        action(instruction.input_list()[i].slot, instruction.input_list()[i].is_reference != 0);
      } else {
        action(instruction.inputs[i], (origins[index].reference_inputs >> i & 1) != 0);
      }
    }
  }

  // Calls action(target index) for jumps and switches; not for falling through, nor for handlers.
  template <typename Action>
  void for_each_jump_target(uint32_t index, Action action) const {
    const Instruction& instruction = instructions[index];
    if (has_effect(instruction.form.op, OpInfo::kJumps)) action(index_at(index, instruction.link));
    if (has_effect(instruction.form.op, OpInfo::kSwitches)) {
      for (const SwitchEntry& entry : instruction.switch_entries()) action(index_at(index, entry.distance));
    }
  }

  // Computed at first need, in the arena that holds this code.
  const Liveness& liveness() const;

  std::span<Instruction> instructions;
  std::span<const Origin> origins;
  std::span<const CatchTarget> catch_targets;
  std::span<const uint32_t> handler_set_ends;
  uint32_t slot_count = 0;
  bool has_loops = false;
  Arena* arena = nullptr;

 private:
  mutable std::atomic<const Liveness*> liveness_{nullptr};
};

}  // namespace cortado
