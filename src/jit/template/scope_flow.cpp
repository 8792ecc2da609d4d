#include "jit/template/scope_flow.h"

#include <algorithm>
#include <vector>

#include "jit/template/merging.h"
#include "support/flags.h"

namespace cortado {
namespace {

constexpr uint32_t kLoopAlignment = 16;

uint32_t slots_in_frame(const SlotCode& code) {
  return (code.frame_size() + FrameLayout::kReturnAddressSize) / FrameLayout::kSlotSize;
}

void describe_locations(Compilation& compilation, const SlotValue& value) {
  using enum SlotLocation::Kind;
  CodeDescription& description = compilation.description;
  const auto add = [&](SlotLocation::Kind kind, size_t payload) {
    description.locations.push_back({value.slot, kind, value.is_reference(), static_cast<uint32_t>(payload)});
  };
  // The collector must update every copy of a reference. Of anything else, one copy is enough.
  if (value.in_frame) add(kFrame, 0);
  if (value.has_register() && (value.is_reference() || !value.in_frame)) add(kRegister, value.reg);
  if (value.in_frame || value.has_register()) return;
  if (value.constant_object() != nullptr) return add(kObject, compilation.mover.object_index(value.bits));
  add(kNumber, description.numbers.size());
  description.numbers.push_back(value.bits);
}

}  // namespace

ScopeFlow::ScopeFlow(Compilation& compilation, Method& method, ScopeFlow* caller, std::span<const Loop> loops)
    : compilation_(compilation),
      as_(compilation.as),
      state_(compilation.state),
      method_(method),
      code_(*method.slot_code.load(std::memory_order_acquire)),
      liveness_(code_.liveness()),
      caller_(caller),
      id_(static_cast<uint32_t>(compilation.description.scopes.size())),
      first_slot_(caller != nullptr ? caller->end_slot() : 0),
      loops_(loops),
      headers_(compilation.arena.make_array<LoopHeader>(loops.size())),
      loops_by_header_(compilation.arena.make_array<const Loop*>(loops.empty() ? 0 : code_.size())),
      edges_(compilation.arena.make_array<Edge*>(code_.size() + 1)) {
  CodeDescription& description = compilation.description;
  description.scopes.push_back(caller != nullptr ? Scope{&method, caller->id_, caller->index_, first_slot_}
                                                 : Scope{&method, 0, 0, 0});
  description.frame_size =
      std::max(description.frame_size, first_slot_ * FrameLayout::kSlotSize + code_.frame_size());
  for (const Loop& loop : loops) loops_by_header_[loop.header] = &loop;
  state_.reserve(end_slot());
  if (method.info != nullptr && method.info->code != nullptr)
    compilation.bytecode_size += method.info->code->bytes.size();
}

uint32_t ScopeFlow::end_slot() const { return first_slot_ + slots_in_frame(code_); }

bool ScopeFlow::is_in_loop() const {
  return current_loop_ != nullptr || (caller_ != nullptr && caller_->is_in_loop());
}

bool ScopeFlow::is_live_after(uint32_t slot) const {
  return liveness_.is_live_after(index_, static_cast<Slot>(slot - first_slot_));
}

void ScopeFlow::kill_dead(uint32_t index, Moment moment) {
  Liveness::Slots live = liveness_.at(index, moment);
  state_.for_each(first_slot_, [&](const SlotValue& value) {
    if (value.slot < end_slot() && !live.contains(static_cast<Slot>(value.slot - first_slot_)))
      state_.kill(value.slot);
  });
}

Register ScopeFlow::preferred_register(uint32_t slot) const {
  if (current_loop_ == nullptr) return kNoRegister;
  const Snapshot header = headers_[current_loop_ - loops_.data()].state;
  const auto found = std::ranges::lower_bound(header, slot, {}, &SlotValue::slot);
  return found != header.end() && found->slot == slot ? found->reg : kNoRegister;
}

Snapshot ScopeFlow::snapshot_for(uint32_t target) {
  Liveness::Slots live = liveness_.at(target, Moment::kBefore);
  return state_.snapshot([&](uint32_t slot) {
    return slot < first_slot_ || (slot < end_slot() && live.contains(static_cast<Slot>(slot - first_slot_)));
  });
}

Snapshot ScopeFlow::all_in_frame(uint32_t index) {
  std::vector<SlotValue> values;
  liveness_.for_each_live(index, Moment::kBefore, [&](Slot slot, bool is_reference) {
    const BasicType type = is_reference ? BasicType::kReference : BasicType::kLong;
    values.push_back({.id = state_.new_id(), .type = type, .in_frame = true, .slot = slot});
  });
  return compilation_.arena.copy<SlotValue>(values);
}

ScopeFlow::Edge& ScopeFlow::add_edge(uint32_t target, Edge::Kind kind, Snapshot state) {
  return *(edges_[target] =
               compilation_.arena.make<Edge>(edges_[target], kind, index_, as_.newLabel(), state));
}

void ScopeFlow::add_loop_entry(uint32_t header) {
  const Edge& edge = add_edge(header, Edge::Kind::kLoopEntry, all_in_frame(header));
  as_.cold([&compilation = compilation_, &code = code_, &edge, header] {
    // The compiled frame starts with the same slots, but reaches further down.
    Emitter& as = compilation.as;
    const auto growth = static_cast<int32_t>(compilation.description.frame_size - code.frame_size());
    compilation.description.loop_entries.push_back({0, header, static_cast<uint32_t>(as.offset())});
    as.set_shape(FrameShape::kSaved);
    as.sub(x86::rsp, growth);
    as.set_shape(FrameShape::kFramed);
    for (const SlotValue& value : growth != 0 ? edge.state : Snapshot()) {
      as.mov(x86::rax, frame_slot(value.slot).cloneAdjusted(growth));
      as.mov(frame_slot(value.slot), x86::rax);
    }
    as.jmp(edge.label);
  });
}

uint32_t ScopeFlow::next_entered(uint32_t index, uint32_t limit) const {
  while (index < limit && edges_[index] == nullptr) {
    const Loop* loop = loop_at(index);
    if (loop != nullptr && loop->is_open) break;
    // A closed loop is dead without its header, and so are the open loops within it.
    index = (loop != nullptr ? loop->last : index) + 1;
  }
  return index;
}

bool ScopeFlow::advance() {
  index_ = is_reachable_ ? next_index_ : next_entered(next_index_, exit_index());
  next_index_ = index_ + 1;
  if (index_ != exit_index()) as_.set_position(id_, index_);
  if (edges_[index_] != nullptr) merge_edges();
  if (index_ == exit_index()) return false;

  while (current_loop_ != nullptr && index_ > current_loop_->last) current_loop_ = current_loop_->outer;
  if (const Loop* loop = loop_at(index_)) enter_loop(*loop);
  return true;
}

void ScopeFlow::merge_edges() {
  Edge* const first = edges_[index_];
  if (!is_reachable_ && first->next == nullptr) {
    as_.bind(first->label);
    if (first->kind == Edge::Kind::kHandler) {
      compilation_.description.handlers.push_back({id_, index_, static_cast<uint32_t>(as_.offset())});
    }
    state_.restore(first->state);
    is_reachable_ = true;
    return;
  }

  // A jump that needs moves needs a detour too, so jumps come first. A loop entry knows the least.
  std::vector<Snapshot> states;
  for (const Edge* edge = first; edge != nullptr; edge = edge->next) {
    if (edge->kind == Edge::Kind::kJump) states.push_back(edge->state);
  }
  const Snapshot falling = is_reachable_ ? states.emplace_back(snapshot_for(index_)) : Snapshot();
  for (const Edge* edge = first; edge != nullptr; edge = edge->next) {
    if (edge->kind != Edge::Kind::kJump) states.push_back(edge->state);
  }
  const Snapshot merged = merge(states, state_, compilation_.arena);
  if (is_reachable_) compilation_.mover.transfer(falling, merged);

  const Label start = as_.newLabel();
  as_.bind(start);
  for (const Edge* edge = first; edge != nullptr; edge = edge->next) {
    if (!Mover::needs_transfer(edge->state, merged)) {
      as_.bind(edge->label);
      continue;
    }
    as_.cold(edge->label, [&compilation = compilation_, edge, merged, start] {
      compilation.mover.transfer(edge->state, merged);
      compilation.as.jmp(start);
    });
  }
  state_.restore(merged);
  is_reachable_ = true;
}

void ScopeFlow::enter_loop(const Loop& loop) {
  const Snapshot entry = is_reachable_ ? snapshot_for(index_) : all_in_frame(index_);
  LoopHeader& header = headers_[&loop - loops_.data()];
  header = {as_.newLabel(), plan_loop_header(entry, loop, first_slot_, state_, compilation_.arena)};
  if (is_reachable_) compilation_.mover.transfer(entry, header.state);
  state_.restore(header.state);
  is_reachable_ = true;
  current_loop_ = &loop;

  uint32_t loop_registers = 0;
  for (const SlotValue& value : header.state) loop_registers |= value.has_register() ? 1U << value.reg : 0;
  state_.set_spared_registers(loop_registers);

  const Label polled = as_.newLabel();
  as_.align(asmjit::AlignMode::kCode, kLoopAlignment);
  as_.bind(header.label);
  as_.cmp(x86::rsp, THREAD_MEMBER(poll_limit));
  as_.jb(slow_path(VmCall::kPoll, {}, {}, polled));
  as_.bind(polled);
}

Label ScopeFlow::edge_to(uint32_t target) {
  const Edge* latest = edges_[target];
  if (latest != nullptr && latest->kind == Edge::Kind::kJump && latest->source == index_)
    return latest->label;
  return add_edge(target, Edge::Kind::kJump, snapshot_for(target)).label;
}

// It does if nothing in between will be compiled.
bool ScopeFlow::falls_through_to(uint32_t target) {
  next_index_ = next_entered(next_index_, target);
  return next_index_ == target;
}

// Where control goes if the next instruction is a forward branch on the current one's constant result.
std::optional<uint32_t> ScopeFlow::outcome_of_next_branch() const {
  const Instruction& next = code_.instructions[index_ + 1];
  const Form form = next.load_form();
  const Slot result = code_.instructions[index_].result;
  const bool tests_result = form.op == Op::kBranch && form.type == BasicType::kInt &&
                            form.has(Form::kConstant) &&
                            code_.origins[index_].result_type == BasicType::kInt && next.inputs[0] == result;
  if (!tests_result || form.has(Form::kBackward) || loop_at(index_ + 1) != nullptr) return std::nullopt;
  const SlotValue& value = state_[first_slot_ + result];
  if (!value.is_constant) return std::nullopt;
  const bool is_taken =
      holds<int64_t>(form.condition(), value.signed_constant(), static_cast<int32_t>(next.detail));
  return is_taken ? SlotCode::index_at(index_ + 1, next.link) : index_ + 2;
}

void ScopeFlow::jump(uint32_t target) {
  if (target <= index_) {
    compilation_.mover.transfer(snapshot_for(target), header_at(target).state);
    as_.jmp(header_at(target).label);
    return end_flow();
  }
  if (falls_through_to(target)) {
    if (target != exit_index()) kill_dead(target, Moment::kBefore);
    return;
  }
  // A constant that was just chosen will differ from that of the other edges. Loading it here spares a
  // detour.
  const uint32_t chosen_at = target == exit_index() ? caller_->index_ : index_ - 1;
  const ScopeFlow& chooser = target == exit_index() ? *caller_ : *this;
  if (chosen_at < chooser.code_.size() && chooser.code_.origins[chosen_at].result_type != BasicType::kVoid) {
    const SlotValue& chosen = state_[chooser.first_slot_ + chooser.code_.instructions[chosen_at].result];
    if (chosen.is_constant) state_.load(chosen.slot, is_floating_point(chosen.type));
  }
  as_.jmp(edge_to(target));
  end_flow();
}

void ScopeFlow::jump_to_exit() {
  state_.for_each(first_slot_, [&](const SlotValue& value) { state_.kill(value.slot); });
  caller_->kill_dead(caller_->index_ + 1, Moment::kBefore);
  // A predicate's `return true` goes straight to where the caller's test would lead.
  const bool is_only_exit = falls_through_to(exit_index()) && edges_[exit_index()] == nullptr;
  const std::optional<uint32_t> target =
      is_only_exit || !flags().FoldConstants ? std::nullopt : caller_->outcome_of_next_branch();
  if (!target) return jump(exit_index());
  as_.jmp(caller_->add_edge(*target, Edge::Kind::kJump, caller_->snapshot_for(*target)).label);
  end_flow();
}

void ScopeFlow::branch(CondCode taken, uint32_t target, const BranchFact& fact) {
  const Snapshot state = snapshot_for(target);
  if (fact.value_id != 0 && fact.holds_if_taken) {
    for (SlotValue& value : state) fact.apply_to(value);
  } else if (fact.value_id != 0) {
    state_.for_each(0, [&](SlotValue& value) { fact.apply_to(value); });
  }
  if (target > index_) {
    as_.j(taken, add_edge(target, Edge::Kind::kJump, state).label);
  } else if (!Mover::needs_transfer(state, header_at(target).state)) {
    as_.j(taken, header_at(target).label);
  } else {
    const Label leaving = as_.newLabel();
    as_.j(x86::negateCond(taken), leaving);
    compilation_.mover.transfer(state, header_at(target).state);
    as_.jmp(header_at(target).label);
    as_.bind(leaving);
  }
}

// The unwinder puts all values into the frame, so one edge serves all the sites that a handler covers.
// A handler that no exception has reached yet is left to the interpreter.
bool ScopeFlow::add_handler_edges() {
  const std::span<const CatchTarget> handlers = code_.handlers_of(index_);
  for (const CatchTarget& handler : handlers) {
    const bool is_reached =
        std::atomic_ref(code_.instructions[handler.index].detail).load(std::memory_order_relaxed) != 0;
    if (!is_reached || handler.index <= index_ || edges_[handler.index] != nullptr) continue;
    for (SlotValue& value :
         add_edge(handler.index, Edge::Kind::kHandler, snapshot_for(handler.index)).state) {
      const bool is_own = value.slot >= first_slot_;
      if (is_own) value.id = state_.new_id();
      // The edge is taken when a check fails, and from sites that made other checks or none.
      if (is_own || !value.is_constant) value.forget();
      if (value.is_constant) value.forget_checks();
      value.reg = kNoRegister;
      value.in_frame = !value.is_constant;
    }
  }
  const bool callers_have_handlers = caller_ != nullptr && caller_->add_handler_edges();
  return callers_have_handlers || !handlers.empty();
}

Site ScopeFlow::describe_site(Outcome outcome, bool may_throw) {
  const bool has_handlers = may_throw && add_handler_edges();
  const size_t first = compilation_.description.locations.size();
  // An exception that leaves the frame needs none of its values.
  if (outcome != Outcome::kThrows || has_handlers) {
    state_.for_each(0, [&](const SlotValue& value) { describe_locations(compilation_, value); });
  }
  const size_t count = compilation_.description.locations.size() - first;
  return {0,
          id_,
          index_,
          static_cast<uint32_t>(first),
          static_cast<uint32_t>(count),
          outcome == Outcome::kCompletes};
}

Label ScopeFlow::slow_path(VmCall call, const Operand& first, const Operand& second, const Label& resume,
                           TrapReason trap) {
  struct SlowPath {
    Site site;
    VmCall call;
    Operand first;
    Operand second;
    Label resume;
  };
  const bool may_throw = call != VmCall::kPoll && call != VmCall::kTrap;
  auto* path = compilation_.arena.make<SlowPath>(describe_site(outcome_of(call), may_throw), call, first,
                                                 second, resume);
  path->site.trap = trap;
  return as_.cold([&compilation = compilation_, path] {
    compilation.as.call_vm(path->call, path->first, path->second);
    path->site.return_offset = static_cast<uint32_t>(compilation.as.offset());
    compilation.description.sites.push_back(path->site);
    if (path->resume.isValid()) compilation.as.jmp(path->resume);
  });
}

}  // namespace cortado
