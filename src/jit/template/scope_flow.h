// The control flow of one method, the compiled one or one inlined into it.
//
// Instructions are compiled in order, and only those that an edge reaches. A forward edge waits at
// its target with the state it left in; a backward edge brings its state into line with the loop's.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "jit/template/compilation.h"
#include "jit/template/loops.h"
#include "slotcode/liveness.h"

namespace cortado {

// What a branch shows on one of its two edges: a value is not null, and perhaps of some class.
struct BranchFact {
  void apply_to(SlotValue& value) const {
    if (value.id != value_id) return;
    value.is_non_null = true;
    if (cls != nullptr) value.learn_subtype_of(*cls);
  }

  uint32_t value_id = 0;  // Zero if it shows nothing.
  Class* cls = nullptr;
  bool holds_if_taken = false;
};

class ScopeFlow {
 public:
  // `caller` is null for the compiled method itself.
  ScopeFlow(Compilation& compilation, Method& method, ScopeFlow* caller, std::span<const Loop> loops);

  Method& method() const { return method_; }
  const SlotCode& code() const { return code_; }
  ScopeFlow* caller() const { return caller_; }
  uint32_t id() const { return id_; }
  uint32_t first_slot() const { return first_slot_; }
  uint32_t end_slot() const;  // Where a callee's slots would start.
  uint32_t index() const { return index_; }
  bool is_in_loop() const;

  // Lets an interpreted frame come in at the loop that starts at `header`.
  void add_loop_entry(uint32_t header);

  // Moves to the next instruction that control reaches, and false at the end. The state is then that
  // after the scope's returns, if is_reachable().
  bool advance();
  bool is_reachable() const { return is_reachable_; }

  bool is_live_after(uint32_t slot) const;
  // Kills the scope's slots that are dead at this moment of the current instruction.
  void kill_dead(uint32_t index, Moment moment);
  // Where the enclosing loop has the slot.
  Register preferred_register(uint32_t slot) const;

  // These end the current instruction.
  void end_flow() { is_reachable_ = false; }
  void jump(uint32_t target);
  // The caller's result slot has its value.
  void jump_to_exit();
  void branch(CondCode taken, uint32_t target, const BranchFact& fact);
  // For a switch, which may ask for the same forward target again.
  Label edge_to(uint32_t target);

  // Records where the live values are. The site still needs its return offset.
  Site describe_site(Outcome outcome, bool may_throw);
  // Calls the VM out of line, at a site for the current instruction.
  Label slow_path(VmCall call, const Operand& first, const Operand& second, const Label& resume,
                  TrapReason trap = TrapReason::kNone);

 private:
  struct Edge {
    enum class Kind : uint8_t { kJump, kHandler, kLoopEntry };

    Edge* next;
    Kind kind;
    uint32_t source;
    Label label;
    Snapshot state;
  };

  struct LoopHeader {
    Label label;
    Snapshot state;
  };

  uint32_t exit_index() const { return code_.size(); }
  Snapshot snapshot_for(uint32_t target);
  Snapshot all_in_frame(uint32_t index);
  Edge& add_edge(uint32_t target, Edge::Kind kind, Snapshot state);
  const Loop* loop_at(uint32_t index) const {
    return index < loops_by_header_.size() ? loops_by_header_[index] : nullptr;
  }
  // The first instruction from `index` on that is reached other than by falling through, or `limit`.
  uint32_t next_entered(uint32_t index, uint32_t limit) const;
  bool falls_through_to(uint32_t target);
  std::optional<uint32_t> outcome_of_next_branch() const;
  void merge_edges();
  void enter_loop(const Loop& loop);
  const LoopHeader& header_at(uint32_t index) const { return headers_[loop_at(index) - loops_.data()]; }
  bool add_handler_edges();

  Compilation& compilation_;
  Emitter& as_;
  FrameState& state_;
  Method& method_;
  const SlotCode& code_;
  const Liveness& liveness_;
  ScopeFlow* caller_;
  uint32_t id_;
  uint32_t first_slot_;
  std::span<const Loop> loops_;
  std::span<LoopHeader> headers_;
  std::span<const Loop*> loops_by_header_;
  std::span<Edge*> edges_;  // By target; the last is the exit of an inlined method.
  const Loop* current_loop_ = nullptr;
  uint32_t index_ = 0;
  uint32_t next_index_ = 0;
  bool is_reachable_ = true;
};

}  // namespace cortado
