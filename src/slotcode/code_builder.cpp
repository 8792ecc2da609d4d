#include "slotcode/code_builder.h"

#include <algorithm>
#include <cstring>

#include "support/arena.h"

namespace cortado {
namespace {

// Expanding subroutines can multiply the code; nothing else comes near this.
constexpr uint32_t kMaxInstructions = 1 << 20;
// Each stretch of bytecode lists all its handlers, so nested ones take quadratic room.
constexpr uint32_t kMaxCatchTargets = 1 << 22;
constexpr uint32_t kLongestCopiedTest = 4;

int32_t distance(const void* from, const void* to) {
  return static_cast<int32_t>(static_cast<const std::byte*>(to) - static_cast<const std::byte*>(from));
}

bool transfers_control(Op op) {
  return has_effect(op, OpInfo::kJumps) || has_effect(op, OpInfo::kEndsFlow) || op == Op::kCatch;
}

}  // namespace

CodeBuilder::CodeBuilder(size_t expected_size) {
  instructions_.reserve(expected_size);
  origins_.reserve(expected_size);
}

Instruction& CodeBuilder::add(Form form, std::span<const ListedInput> inputs) {
  Instruction& instruction = instructions_.emplace_back();
  Origin& origin = origins_.emplace_back(Origin{.bci = bci_});
  instruction.form = form;
  instruction.form.input_count = static_cast<uint8_t>(inputs.size());
  if (instruction.has_input_list()) {
    const auto first = static_cast<int32_t>(listed_inputs_.size());
    std::memcpy(&instruction.inputs[1], &first, sizeof first);
    listed_inputs_.insert(listed_inputs_.end(), inputs.begin(), inputs.end());
  } else {
    for (size_t i = 0; i < inputs.size(); ++i) {
      instruction.inputs[i] = inputs[i].slot;
      origin.reference_inputs |= inputs[i].is_reference << i;
    }
  }
  return instruction;
}

void CodeBuilder::set_result(Slot slot, BasicType type) {
  instructions_.back().result = slot;
  origins_.back().result_type = type;
}

Instruction* CodeBuilder::sole_predecessor() {
  return last_bound_position_ == size() ? nullptr : &instructions_.back();
}

CodeBuilder::Label CodeBuilder::label_at(uint32_t position) {
  positions_.push_back(position);
  return static_cast<Label>(positions_.size() - 1);
}

CodeBuilder::Label CodeBuilder::new_label() { return label_at(kUnbound); }

void CodeBuilder::bind(Label label) {
  const Instruction* last = sole_predecessor();
  if (last != nullptr && last->form.op == Op::kGoto && last->link == label) {
    instructions_.pop_back();
    origins_.pop_back();
  }
  positions_[label] = last_bound_position_ = size();
}

void CodeBuilder::set_target(Label target) {
  Instruction& jump = instructions_.back();
  jump.link = target;
  if (is_bound(target)) {
    jump.form.flags |= Form::kBackward;
    has_loops_ = true;
  }
}

void CodeBuilder::set_cases(std::span<const Case> cases) {
  Instruction& instruction = instructions_.back();
  instruction.link = static_cast<int32_t>(cases_.size());
  instruction.detail = static_cast<uint32_t>(cases.size() - 1);
  instruction.cache = static_cast<uint32_t>(cases[0].key);
  for (Case each : cases) {
    // Only branches and gotos poll and count, so a case that closes a loop goes through a goto.
    if (is_bound(each.target)) {
      const Label detour = label_at(size());
      add_goto(each.target);
      each.target = detour;
    }
    cases_.push_back(each);
  }
}

void CodeBuilder::add_goto(Label target) {
  add({Op::kGoto});
  set_target(target);
}

void CodeBuilder::add_loop_closing_goto(Label target) {
  const uint32_t first = positions_[target];
  const uint32_t limit = std::min(size(), first + kLongestCopiedTest);
  uint32_t test = first;
  while (test < limit && !transfers_control(instructions_[test].form.op)) ++test;
  if (test == limit || instructions_[test].form.op != Op::kBranch || is_bound(instructions_[test].link)) {
    add_goto(target);
    return;
  }
  for (uint32_t index = first; index <= test; ++index) {
    instructions_.push_back(Instruction(instructions_[index]));
    origins_.push_back(Origin(origins_[index]));
  }
  const Label exit = instructions_.back().link;
  instructions_.back().form.negate_condition();
  set_target(label_at(test + 1));
  add_goto(exit);
}

uint16_t CodeBuilder::add_handler_set(std::span<const CatchTarget> targets) {
  if (targets.empty()) return 0;
  if (handler_set_ends_.empty()) handler_set_ends_.push_back(0);
  catch_targets_.insert(catch_targets_.end(), targets.begin(), targets.end());
  handler_set_ends_.push_back(static_cast<uint32_t>(catch_targets_.size()));
  return static_cast<uint16_t>(handler_set_ends_.size() - 1);
}

bool CodeBuilder::is_too_large() const {
  return size() > kMaxInstructions || handler_set_ends_.size() > UINT16_MAX ||
         catch_targets_.size() > kMaxCatchTargets;
}

void CodeBuilder::resolve(Instruction& instruction, uint32_t index, std::span<SwitchEntry> entries,
                          std::span<ListedInput> lists) const {
  const auto distance_to = [&](Label label) {
    return static_cast<int32_t>((positions_[label] - index) * sizeof(Instruction));
  };
  if (has_effect(instruction.form.op, OpInfo::kJumps)) instruction.link = distance_to(instruction.link);
  if (has_effect(instruction.form.op, OpInfo::kSwitches)) {
    const auto first = static_cast<size_t>(instruction.link);
    for (size_t i = first; i <= first + instruction.detail; ++i) {
      entries[i] = {cases_[i].key, distance_to(cases_[i].target)};
    }
    instruction.link = distance(&instruction, &entries[first]);
  }
  if (instruction.has_input_list()) {
    int32_t word = 0;
    std::memcpy(&word, &instruction.inputs[1], sizeof word);
    word = distance(&instruction, &lists[word]);
    std::memcpy(&instruction.inputs[1], &word, sizeof word);
  }
}

SlotCode* CodeBuilder::finish(Arena& arena, uint32_t slot_count) {
  // One allocation, so that an instruction reaches its tables by a 32-bit distance.
  const size_t bytes = size() * sizeof(Instruction) + cases_.size() * sizeof(SwitchEntry) +
                       listed_inputs_.size() * sizeof(ListedInput);
  const std::span instructions(static_cast<Instruction*>(arena.allocate(bytes, sizeof(Instruction))), size());
  const std::span entries(reinterpret_cast<SwitchEntry*>(instructions.data() + size()), cases_.size());
  const std::span lists(reinterpret_cast<ListedInput*>(entries.data() + entries.size()),
                        listed_inputs_.size());
  std::ranges::copy(instructions_, instructions.begin());
  std::ranges::copy(listed_inputs_, lists.begin());

  auto* code = arena.make<SlotCode>();
  code->slot_count = slot_count;
  for (uint32_t index = 0; index < size(); ++index) {
    Instruction& instruction = instructions[index];
    resolve(instruction, index, entries, lists);
    if (instruction.form.op == Op::kReturn) instruction.link = static_cast<int32_t>(code->frame_size());
  }
  for (CatchTarget& target : catch_targets_) target.index = positions_[target.index];

  code->instructions = instructions;
  code->origins = arena.copy<Origin>(origins_);
  code->catch_targets = arena.copy<CatchTarget>(catch_targets_);
  code->handler_set_ends = arena.copy<uint32_t>(handler_set_ends_);
  code->has_loops = has_loops_;
  code->arena = &arena;
  return code;
}

}  // namespace cortado
