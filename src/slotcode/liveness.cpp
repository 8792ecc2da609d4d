#include "slotcode/liveness.h"

#include <algorithm>
#include <vector>

#include "slotcode/probing.h"
#include "support/arena.h"

namespace cortado {
namespace {

constexpr uint32_t kMostInstructionsPerRow = 32;

}  // namespace

const Liveness& SlotCode::liveness() const {
  const Liveness* known = liveness_.load(std::memory_order_acquire);
  if (known == nullptr) {
    // Threads that race compute the same answer.
    known = arena->make<Liveness>(*this);
    liveness_.store(known, std::memory_order_release);
  }
  return *known;
}

Liveness::Liveness(const SlotCode& code) : code_(code), width_((code.slot_count + 63) / 64) {
  const uint32_t rows = width_ > 1 ? choose_rows() : code.size();
  words_ = code.arena->make_array<Word>(size_t{rows} * width_).data();
  const bool has_backward_edges = code.has_loops || !code.catch_targets.empty();
  // The collector computes this too, for frames that it meets first, and most methods are narrow.
  Word narrow{};
  std::vector<Word> wide(width_ > 1 ? width_ : 0);
  const std::span<Word> current = width_ > 1 ? wide : std::span(&narrow, width_);
  while (sweep(current) && has_backward_edges) {
  }
}

// Those of the targets of jumps and exceptions, and enough others to keep derive() short.
uint32_t Liveness::choose_rows() {
  steps_ = code_.arena->make_array<Step>(code_.size()).data();
  uint32_t rows = 0;
  const auto store = [&](uint32_t index) {
    if (steps_[index].row == Step::kNoRow) steps_[index].row = rows++;
  };
  for (uint32_t index = 0; index < code_.size(); ++index) {
    if (index % std::min(width_, kMostInstructionsPerRow) == 0) store(index);
    code_.for_each_jump_target(index, store);
  }
  for (const CatchTarget& handler : code_.catch_targets) store(handler.index);
  return rows;
}

// Returns whether a row has changed.
bool Liveness::sweep(std::span<Word> current) {
  bool changed = false;
  std::ranges::fill(current, Word{});
  for (uint32_t index = code_.size(); index-- > 0;) {
    if (steps_ != nullptr) note_survivors(index, current);
    step_back(index, Moment::kBefore, 0, current);
    Word* const stored = row(index);
    if (stored == nullptr || std::equal(current.begin(), current.end(), stored)) continue;
    std::ranges::copy(current, stored);
    changed = true;
  }
  return changed;
}

void Liveness::note_survivors(uint32_t index, std::span<const Word> after) {
  const auto is_live = [&](Slot slot) { return (after[slot / 64].live >> (slot % 64) & 1) != 0; };
  const Instruction& instruction = code_.instructions[index];
  uint32_t survivors = is_live(instruction.result) ? Step::kResult : 0;
  for (uint32_t i = 0; i < instruction.form.input_count && !instruction.has_input_list(); ++i)
    survivors |= is_live(instruction.inputs[i]) ? 1U << i : 0;
  steps_[index].survivors = survivors;
}

void Liveness::step_back(uint32_t index, Moment moment, uint32_t first, std::span<Word> words) const {
  const auto add_row_of = [&](uint32_t target) {
    for (size_t w = 0; w < words.size(); ++w) words[w] |= row(target)[first + w];
  };
  const auto word_of = [&](Slot slot) {
    return slot / 64 - first < words.size() ? &words[slot / 64 - first] : nullptr;
  };
  const Instruction& instruction = code_.instructions[index];
  if (has_effect(instruction.form.op, OpInfo::kEndsFlow)) std::ranges::fill(words, Word{});
  code_.for_each_jump_target(index, add_row_of);
  Word* const written =
      code_.origins[index].result_type != BasicType::kVoid ? word_of(instruction.result) : nullptr;
  if (written != nullptr) {
    const uint64_t others = ~(uint64_t{1} << (instruction.result % 64));
    *written = {written->live & others, written->references & others};
  }
  for (const CatchTarget& handler : code_.handlers_of(index)) add_row_of(handler.index);
  if (moment == Moment::kInCall) return;
  const auto add_read = [&](Slot slot, bool is_reference) {
    const uint64_t bit = uint64_t{1} << (slot % 64);
    if (Word* const read = word_of(slot)) *read |= {bit, is_reference ? bit : 0};
  };
  code_.for_each_input(index, add_read);
  if (instruction.form.op != Op::kStep) return;
  for (const auto entries : {StepPoint::of(instruction).stack, StepPoint::of(instruction).locals}) {
    for (const FrameEntry& entry : entries) {
      if (entry.type != BasicType::kVoid && !entry.is_constant)
        add_read(entry.slot, entry.type == BasicType::kReference);
    }
  }
}

Liveness::Word Liveness::derive(uint32_t index, Moment moment, uint32_t w) const {
  uint32_t known = moment == Moment::kBefore ? index : index + 1;
  while (known < code_.size() && row(known) == nullptr) ++known;
  Word word = known < code_.size() ? row(known)[w] : Word{};
  while (known-- > index) step_back(known, known == index ? moment : Moment::kBefore, w, {&word, 1});
  return word;
}

bool Liveness::is_live_after(uint32_t index, Slot slot) const {
  const Instruction& instruction = code_.instructions[index];
  if (steps_ != nullptr) {
    if (slot == instruction.result) return (steps_[index].survivors & Step::kResult) != 0;
    for (uint32_t i = 0; i < instruction.form.input_count && !instruction.has_input_list(); ++i) {
      if (slot == instruction.inputs[i]) return (steps_[index].survivors >> i & 1) != 0;
    }
  }
  return index + 1 < code_.size() && at(index + 1, Moment::kBefore).contains(slot);
}

}  // namespace cortado
