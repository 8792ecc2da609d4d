// Collects instructions whose jumps name labels, and lays them out as a SlotCode.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "slotcode/slot_code.h"

namespace cortado {

class CodeBuilder {
 public:
  using Label = int32_t;

  struct Case {
    int32_t key;
    Label target;
  };

  explicit CodeBuilder(size_t expected_size);

  uint32_t size() const { return static_cast<uint32_t>(instructions_.size()); }

  // The origin of the instructions that follow.
  void set_bci(Bci bci) { bci_ = bci; }

  // The reference is valid until the next instruction is added.
  Instruction& add(Form form, std::span<const ListedInput> inputs = {});
  void set_result(Slot slot, BasicType type);
  void set_handlers(uint16_t set) { origins_.back().handler_set = set; }
  // The last instruction, unless control can reach the next one without passing through it.
  Instruction* sole_predecessor();

  Label new_label();
  void bind(Label label);
  bool is_bound(Label label) const { return positions_[label] != kUnbound; }

  // Completes the last instruction, a branch or a switch. The default is the last case.
  void set_target(Label target);
  void set_cases(std::span<const Case> cases);
  void add_goto(Label target);
  // Like add_goto, but a loop that starts with its exit test gets a copy of the test here.
  void add_loop_closing_goto(Label target);

  // Here a target's `index` is a label.
  uint16_t add_handler_set(std::span<const CatchTarget> targets);

  bool is_too_large() const;
  SlotCode* finish(Arena& arena, uint32_t slot_count);

 private:
  static constexpr uint32_t kUnbound = UINT32_MAX;

  Label label_at(uint32_t position);
  void resolve(Instruction& instruction, uint32_t index, std::span<SwitchEntry> entries,
               std::span<ListedInput> lists) const;

  std::vector<Instruction> instructions_;
  std::vector<Origin> origins_;
  std::vector<uint32_t> positions_;
  std::vector<Case> cases_;
  std::vector<ListedInput> listed_inputs_;
  std::vector<CatchTarget> catch_targets_;
  std::vector<uint32_t> handler_set_ends_;
  Bci bci_{};
  uint32_t last_bound_position_ = 0;
  bool has_loops_ = false;
};

}  // namespace cortado
