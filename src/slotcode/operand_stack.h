// The JVM's operand stack at translation time. Loads, constants and shuffles only rearrange its
// entries; instructions then name the slots that the entries stand for.
//
// Invariant: where control flow meets, the entry at depth n is in temporary n.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "slotcode/code_builder.h"
#include "slotcode/probing.h"

namespace cortado {

class OperandStack {
 public:
  using Entry = FrameEntry;

  OperandStack(CodeBuilder& code, uint32_t max_locals);

  Slot new_slot();
  Slot local(uint32_t index);
  uint32_t slot_count() const { return static_cast<uint32_t>(readers_.size()); }

  uint32_t depth() const { return static_cast<uint32_t>(entries_.size()); }
  std::span<const Entry> entries() const { return entries_; }
  const Entry& peek(uint32_t below_top = 0) const { return entries_[depth() - 1 - below_top]; }

  void push_slot(BasicType type, Slot slot) { push({type, false, slot, 0}); }
  void push_constant(BasicType type, uint64_t bits) { push({type, true, 0, bits}); }
  void drop(uint32_t entries);
  // The number of entries that take these JVM stack words, starting `skipped` entries below the top.
  uint32_t entries_in(uint32_t words, uint32_t skipped = 0) const;
  // Copies the top `entries` to below the `past` entries under them.
  void duplicate(uint32_t entries, uint32_t past);
  void swap();

  // Adds an instruction that consumes the top `operands`. If the form allows a constant and the
  // last operand is one, it goes into the instruction.
  Instruction& consume(Form form, uint32_t operands);
  // Gives the last instruction a result, and pushes it.
  void produce(BasicType type);
  void store(Slot local_slot);

  // While entries stand for the local's old value, as in a[i++], the addition is put off rather than
  // the value copied. Loads of the local and settle() catch up; so must whatever may reach a handler.
  void increment(Slot local_slot, int32_t amount);
  void load(BasicType type, Slot local_slot);
  void catch_up();

  // Establishes the invariant for all but the top `operands`.
  void settle(uint32_t operands = 0);
  void save_types(std::vector<BasicType>& types) const;
  void restore(std::span<const BasicType> types);

 private:
  static constexpr uint32_t kNoSlot = UINT32_MAX;

  void push(const Entry& entry);
  // Before an instruction writes the local, moves the entries that read it out of the way.
  void release(Slot local_slot);
  void add_now(Slot local_slot, int32_t amount);
  void catch_up(Slot local_slot);
  Slot temporary(uint32_t index);
  Slot free_temporary(uint32_t preferred);
  void copy(const Entry& from, Slot to);
  void move(Entry& entry, Slot to);

  CodeBuilder& code_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> locals_;
  std::vector<std::pair<Slot, int32_t>> late_increments_;
  std::vector<Slot> temporaries_;
  std::vector<uint32_t> readers_;  // For each slot, the entries that stand for it.
  uint32_t produced_at_ = 0;       // The code's size just after the last produce().
};

}  // namespace cortado
