// The compiler's own copy of the instruction that it is at, which folding may rewrite.
#pragma once

#include <cstdint>
#include <span>

#include "jit/template/frame_state.h"
#include "slotcode/instruction.h"

namespace cortado {

struct Operation {
  Op op() const { return instruction.form.op; }
  uint32_t input_count() const { return instruction.form.input_count; }
  // An input, or after those the instruction's constant.
  const SlotValue& operand(uint32_t i) const { return i < input_count() ? (*state)[inputs[i]] : literal; }

  template <typename T>
  T& linked() const {
    return *reinterpret_cast<T*>(static_cast<uintptr_t>(instruction.link));
  }
  void become(Op new_op, const void* link) {
    instruction.form.op = new_op;
    instruction.link = static_cast<int32_t>(reinterpret_cast<uintptr_t>(link));
  }

  const FrameState* state;
  Instruction instruction;
  std::span<uint32_t> inputs;  // Slots of the compiled frame.
  uint32_t result;
  BasicType result_type;
  SlotValue literal;
};

}  // namespace cortado
