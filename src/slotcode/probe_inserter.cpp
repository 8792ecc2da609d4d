#include "slotcode/probe_inserter.h"

#include <optional>

#include "support/arena.h"

namespace cortado {
namespace {

using LocalTypes = std::vector<BasicType>;

bool is_at_bytecode(const Instruction& instruction) {
  return instruction.form.op == Op::kStep && StepPoint::of(instruction).kind == StepPoint::Kind::kBytecode;
}

// A long or a double takes two locals, and is lost when either is written (JVMS 2.6.1).
void store(LocalTypes& types, uint32_t index, BasicType type) {
  if (index > 0 && slot_count(types[index - 1]) == 2) types[index - 1] = BasicType::kVoid;
  if (slot_count(type) == 2) types[index + 1] = BasicType::kVoid;
  types[index] = type;
}

// Keeps what both paths agree on. Returns whether `known` has changed.
bool merge(std::optional<LocalTypes>& known, const LocalTypes& arriving) {
  if (!known) {
    known = arriving;
    return true;
  }
  bool has_changed = false;
  for (size_t i = 0; i < arriving.size(); ++i) {
    if ((*known)[i] == arriving[i] || (*known)[i] == BasicType::kVoid) continue;
    (*known)[i] = BasicType::kVoid;
    has_changed = true;
  }
  return has_changed;
}

// For each instruction that can be reached.
std::vector<std::optional<LocalTypes>> infer_local_types(const SlotCode& code, Bytes bytes,
                                                         const LocalTypes& at_entry) {
  std::vector<std::optional<LocalTypes>> before(code.size());
  before[0] = at_entry;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t index = 0; index < code.size(); ++index) {
      std::optional<LocalTypes> types = before[index];
      if (!types) continue;
      const Instruction& instruction = code.instructions[index];
      if (is_at_bytecode(instruction)) {
        const Bytecode bytecode(bytes, code.origins[index].bci);
        if (bytecode.info().writes_local() && bytecode.opcode() != Opcode::k_iinc)
          store(*types, bytecode.local_index(), StepPoint::of(instruction).stack.back().type);
      }
      const auto flow_to = [&](uint32_t target) { has_changed |= merge(before[target], *types); };
      if (!has_effect(instruction.form.op, OpInfo::kEndsFlow)) flow_to(index + 1);
      code.for_each_jump_target(index, flow_to);
      for (const CatchTarget& handler : code.handlers_of(index)) flow_to(handler.index);
    }
  }
  return before;
}

}  // namespace

void ProbeInserter::add_step(StepPoint::Kind kind, std::span<const FrameEntry> stack) {
  const auto* point = arena_.make<StepPoint>(StepPoint{kind, arena_.copy<FrameEntry>(stack), {}});
  code_.add({Op::kStep}).set_constant(reinterpret_cast<uintptr_t>(point));
}

void ProbeInserter::add_at_entry() {
  if (probing_.calls != nullptr)
    code_.add({Op::kCountCall}).set_constant(reinterpret_cast<uintptr_t>(probing_.calls));
  if (!probing_.steps) return;
  stack_.save_types(parameter_types_);
  add_step(StepPoint::Kind::kEntry, {});
}

void ProbeInserter::add_before(const Bytecode& bytecode) {
  if (probing_.calls != nullptr)
    code_.add({Op::kCountBytecode}).link = static_cast<int32_t>(bytecode.opcode());
  if (!probing_.steps) return;
  stack_.catch_up();
  add_step(StepPoint::Kind::kBytecode, stack_.entries());
}

void ProbeInserter::add_before_throwing() {
  if (probing_.steps) add_step(StepPoint::Kind::kThrowing, stack_.entries());
}

void ProbeInserter::describe_locals(const SlotCode& code, const Code& bytecode) {
  if (!probing_.steps) return;
  LocalTypes at_entry(bytecode.max_locals, BasicType::kVoid);
  uint32_t next = 0;
  for (const BasicType type : parameter_types_) {
    at_entry[next] = type;
    next += slot_count(type);
  }
  const std::vector<std::optional<LocalTypes>> before = infer_local_types(code, bytecode.bytes, at_entry);
  for (uint32_t index = 0; index < code.size(); ++index) {
    const std::optional<LocalTypes>& types = before[index];
    if (!types || !is_at_bytecode(code.instructions[index])) continue;
    const std::span<FrameEntry> locals = arena_.make_array<FrameEntry>(bytecode.max_locals);
    for (uint32_t local = 0; local < locals.size(); ++local) {
      const BasicType type = (*types)[local];
      locals[local] = {type, false, type != BasicType::kVoid ? stack_.local(local) : Slot{0}, 0};
    }
    StepPoint::of(code.instructions[index]).locals = locals;
  }
}

}  // namespace cortado
