#include "slotcode/operand_stack.h"

#include <algorithm>

#include "classfile/descriptor.h"

namespace cortado {
namespace {

constexpr size_t kMostLateIncrements = 4;

ListedInput input_of(const OperandStack::Entry& entry) {
  return {entry.slot, entry.type == BasicType::kReference};
}

}  // namespace

OperandStack::OperandStack(CodeBuilder& code, uint32_t max_locals)
    : code_(code), locals_(max_locals, kNoSlot) {
  constexpr size_t kTypicalDepth = 16;
  entries_.reserve(kTypicalDepth);
  temporaries_.reserve(kTypicalDepth);
  readers_.reserve(max_locals + kTypicalDepth);
}

Slot OperandStack::new_slot() {
  readers_.push_back(0);
  return static_cast<Slot>(readers_.size() - 1);
}

Slot OperandStack::local(uint32_t index) {
  if (locals_[index] == kNoSlot) locals_[index] = new_slot();
  return static_cast<Slot>(locals_[index]);
}

Slot OperandStack::temporary(uint32_t index) {
  while (temporaries_.size() <= index) temporaries_.push_back(new_slot());
  return temporaries_[index];
}

Slot OperandStack::free_temporary(uint32_t preferred) {
  while (true) {
    const Slot slot = temporary(preferred++);
    if (readers_[slot] == 0) return slot;
  }
}

void OperandStack::push(const Entry& entry) {
  entries_.push_back(entry);
  if (!entry.is_constant) ++readers_[entry.slot];
}

void OperandStack::drop(uint32_t entries) {
  for (; entries > 0; --entries) {
    if (!peek().is_constant) --readers_[peek().slot];
    entries_.pop_back();
  }
}

uint32_t OperandStack::entries_in(uint32_t words, uint32_t skipped) const {
  uint32_t entries = 0;
  for (uint32_t covered = 0; covered < words; ++entries)
    covered += cortado::slot_count(peek(skipped + entries).type);
  return entries;
}

void OperandStack::duplicate(uint32_t entries, uint32_t past) {
  for (uint32_t i = 0; i < entries; ++i) push(Entry(peek(entries - 1)));
  const auto originals = entries_.end() - 2 * static_cast<ptrdiff_t>(entries);
  std::rotate(originals - past, originals, originals + entries);
}

void OperandStack::swap() { std::swap(entries_[depth() - 1], entries_[depth() - 2]); }

void OperandStack::copy(const Entry& from, Slot to) {
  if (from.is_constant) {
    code_.add({Op::kMove, from.type, 0, Form::kConstant}).set_constant(from.bits);
  } else {
    const ListedInput input = input_of(from);
    code_.add({Op::kMove, from.type}, {&input, 1});
  }
  code_.set_result(to, from.type);
}

void OperandStack::move(Entry& entry, Slot to) {
  copy(entry, to);
  if (!entry.is_constant) --readers_[entry.slot];
  entry = {entry.type, false, to, 0};
  ++readers_[to];
}

Instruction& OperandStack::consume(Form form, uint32_t operands) {
  if (form.has(Form::kConstant) && (operands == 0 || !peek().is_constant)) form.flags &= ~Form::kConstant;
  const uint32_t first = depth() - operands;
  const uint32_t input_count = operands - (form.has(Form::kConstant) ? 1 : 0);
  ListedInput inputs[kMaxArgumentSlots + 1];
  for (uint32_t i = 0; i < input_count; ++i) {
    Entry& entry = entries_[first + i];
    if (entry.is_constant) move(entry, free_temporary(first + i));
    inputs[i] = input_of(entry);
  }
  Instruction& instruction = code_.add(form, {inputs, input_count});
  if (form.has(Form::kConstant)) instruction.set_constant(peek().bits);
  drop(operands);
  return instruction;
}

void OperandStack::produce(BasicType type) {
  if (type == BasicType::kVoid) return;
  const Slot slot = free_temporary(depth());
  code_.set_result(slot, computational_type(type));
  push_slot(computational_type(type), slot);
  produced_at_ = code_.size();
}

void OperandStack::release(Slot local_slot) {
  for (uint32_t i = depth(); readers_[local_slot] != 0;) {
    Entry& entry = entries_[--i];
    if (!entry.is_constant && entry.slot == local_slot) move(entry, free_temporary(i));
  }
}

void OperandStack::add_now(Slot local_slot, int32_t amount) {
  release(local_slot);
  const ListedInput input{local_slot, 0};
  code_.add({Op::kAdd, BasicType::kInt, 0, Form::kConstant}, {&input, 1})
      .set_constant(static_cast<uint32_t>(amount));
  code_.set_result(local_slot, BasicType::kInt);
}

void OperandStack::increment(Slot local_slot, int32_t amount) {
  catch_up(local_slot);
  if (readers_[local_slot] == 0 || late_increments_.size() == kMostLateIncrements)
    return add_now(local_slot, amount);
  late_increments_.emplace_back(local_slot, amount);
}

void OperandStack::catch_up(Slot local_slot) {
  const auto late = std::ranges::find(late_increments_, local_slot, &std::pair<Slot, int32_t>::first);
  if (late == late_increments_.end()) return;
  add_now(local_slot, late->second);
  late_increments_.erase(late);
}

void OperandStack::catch_up() {
  while (!late_increments_.empty()) catch_up(late_increments_.front().first);
}

void OperandStack::load(BasicType type, Slot local_slot) {
  catch_up(local_slot);
  push_slot(type, local_slot);
}

void OperandStack::store(Slot local_slot) {
  std::erase_if(late_increments_, [&](const auto& late) { return late.first == local_slot; });
  const Entry value = peek();
  if (!value.is_constant && value.slot == local_slot) return drop(1);
  release(local_slot);
  drop(1);

  // If the value has just been computed, compute it into the local instead.
  Instruction* last = code_.sole_predecessor();
  if (value.is_constant || last == nullptr || produced_at_ != code_.size() || last->result != value.slot) {
    return copy(value, local_slot);
  }
  last->result = local_slot;
  produced_at_ = 0;
  for (uint32_t i = depth(); readers_[value.slot] != 0;) {
    Entry& entry = entries_[--i];
    if (entry.is_constant || entry.slot != value.slot) continue;
    entry.slot = local_slot;
    --readers_[value.slot];
    ++readers_[local_slot];
  }
}

void OperandStack::settle(uint32_t operands) {
  catch_up();
  for (uint32_t i = 0; i + operands < depth(); ++i) {
    const Slot home = temporary(i);
    if (!entries_[i].is_constant && entries_[i].slot == home) continue;
    // After a shuffle, later entries may stand for this temporary.
    for (uint32_t later = i + 1; readers_[home] != 0; ++later) {
      Entry& entry = entries_[later];
      if (!entry.is_constant && entry.slot == home) move(entry, free_temporary(later));
    }
    move(entries_[i], home);
  }
}

void OperandStack::save_types(std::vector<BasicType>& types) const {
  for (const Entry& entry : entries_) types.push_back(entry.type);
}

void OperandStack::restore(std::span<const BasicType> types) {
  drop(depth());
  late_increments_.clear();
  for (const BasicType type : types) push_slot(type, temporary(depth()));
  produced_at_ = 0;
}

}  // namespace cortado
