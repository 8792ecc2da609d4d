#include "jit/template/frame_state.h"

namespace cortado {

void FrameState::reserve(uint32_t slot_count) {
  if (slot_count <= slots_.size()) return;
  slots_.resize(align_up(slot_count, 64));
  live_.resize(slots_.size() / 64);
}

void FrameState::attach(SlotValue& value, Register reg) {
  value.reg = reg;
  ++users_[reg];
  last_user_[reg] = value.slot;
  occupied_ |= 1U << reg;
}

void FrameState::detach(SlotValue& value) {
  if (value.has_register() && --users_[value.reg] == 0) occupied_ &= ~(1U << value.reg);
  value.reg = kNoRegister;
}

void FrameState::kill(uint32_t slot) {
  detach(slots_[slot]);
  if (slots_[slot].id != 0) --live_count_;
  slots_[slot] = {};
  live_[slot / 64] &= ~(uint64_t{1} << (slot % 64));
}

void FrameState::set(uint32_t slot, SlotValue value) {
  detach(slots_[slot]);
  if (slots_[slot].id == 0) ++live_count_;
  value.slot = static_cast<uint16_t>(slot);
  if (value.id == 0) value.id = new_id();
  slots_[slot] = value;
  if (value.has_register()) attach(slots_[slot], value.reg);
  live_[slot / 64] |= uint64_t{1} << (slot % 64);
}

void FrameState::copy(uint32_t to, uint32_t from) {
  if (to == from) return;
  if (!slots_[from].is_constant && !slots_[from].has_register())
    load(from, is_floating_point(slots_[from].type));
  SlotValue value = slots_[from];
  value.in_frame = false;
  set(to, value);
}

Register FrameState::pin(Register reg) {
  pinned_ |= 1U << reg;
  last_use_[reg] = ++clock_;
  return reg;
}

Register FrameState::load(uint32_t slot, bool is_float) {
  const SlotValue& wanted = slots_[slot];
  CHECK(wanted.id != 0);
  if (wanted.has_register() && is_float_register(wanted.reg) == is_float) return pin(wanted.reg);
  const Register reg = allocate(is_float);
  mover_.load(reg, wanted);
  detach(slots_[slot]);
  learn(slot, [&](SlotValue& value) {
    if (!value.has_register()) attach(value, reg);
  });
  return reg;
}

Register FrameState::allocate(bool is_float, Register preferred) {
  const uint32_t candidates = registers_of_class(is_float) & ~pinned_;
  const uint32_t vacant = candidates & ~occupied_;
  if (preferred != kNoRegister && (vacant >> preferred & 1) != 0) return pin(preferred);
  if (vacant != 0)
    return pin(
        static_cast<Register>(std::countr_zero((vacant & ~spared_) != 0 ? vacant & ~spared_ : vacant)));

  auto victim = static_cast<Register>(std::countr_zero(candidates));
  for (uint32_t bits = candidates; bits != 0; bits &= bits - 1) {
    const auto reg = static_cast<Register>(std::countr_zero(bits));
    if (last_use_[reg] < last_use_[victim]) victim = reg;
  }
  if (slots_[last_user_[victim]].reg == victim) spill(slots_[last_user_[victim]]);
  if (users_[victim] != 0) {
    for_each(0, [&](SlotValue& value) {
      if (value.reg == victim) spill(value);
    });
  }
  return pin(victim);
}

void FrameState::spill(SlotValue& value) {
  if (!value.in_frame && !value.is_constant) {
    mover_.store(frame_slot(value.slot), value);
    value.in_frame = true;
  }
  detach(value);
}

void FrameState::spill_all(uint32_t except) {
  for_each(0, [&](SlotValue& value) {
    if (value.has_register() && (except >> value.reg & 1) == 0) spill(value);
  });
}

void FrameState::restore(Snapshot snapshot) {
  for_each(0, [&](const SlotValue& value) { kill(value.slot); });
  for (const SlotValue& value : snapshot) set(value.slot, value);
}

}  // namespace cortado
