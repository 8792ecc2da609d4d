#include "slotcode/liveness.h"

#include "support/arena.h"

namespace cortado {

const Liveness& SlotCode::liveness() const {
  const Liveness* known = liveness_.load(std::memory_order_acquire);
  if (known == nullptr) {
    // Threads that race compute the same answer.
    known = arena->make<Liveness>(*this);
    liveness_.store(known, std::memory_order_release);
  }
  return *known;
}

Liveness::Liveness(const SlotCode& code)
    : code_(code),
      width_((code.slot_count + 63) / 64),
      words_(code.arena->make_array<Word>(static_cast<size_t>(code.size()) * width_).data()) {
  const bool has_backward_edges = code.has_loops || !code.catch_targets.empty();
  bool changed = true;
  while (changed) {
    changed = false;
    for (uint32_t index = code.size(); index-- > 0;) changed |= update(index);
    changed &= has_backward_edges;
  }
}

Liveness::Word Liveness::in_call(uint32_t index, uint32_t w) const {
  const Instruction& instruction = code_.instructions[index];
  Word word{};
  if (!has_effect(instruction.form.op, OpInfo::kEndsFlow)) word = row(index + 1)[w];
  code_.for_each_jump_target(index, [&](uint32_t target) { word |= row(target)[w]; });
  if (code_.origins[index].result_type != BasicType::kVoid && instruction.result / 64 == w) {
    const uint64_t others = ~(uint64_t{1} << (instruction.result % 64));
    word = {word.live & others, word.references & others};
  }
  for (const CatchTarget& handler : code_.handlers_of(index)) word |= row(handler.index)[w];
  return word;
}

bool Liveness::update(uint32_t index) {
  bool changed = false;
  for (uint32_t w = 0; w < width_; ++w) {
    Word word = in_call(index, w);
    code_.for_each_input(index, [&](Slot slot, bool is_reference) {
      const uint64_t bit = slot / 64 == w ? uint64_t{1} << (slot % 64) : 0;
      word |= {bit, is_reference ? bit : 0};
    });
    changed |= word != row(index)[w];
    row(index)[w] = word;
  }
  return changed;
}

}  // namespace cortado
