#include "classfile/stack_origins.h"

#include <utility>

#include "classfile/descriptor.h"

namespace cortado {
namespace {

size_t slots_of(std::string_view type) {
  if (type == "V") return 0;
  return type == "J" || type == "D" ? 2 : 1;
}

bool is_shuffle(Opcode opcode) { return opcode >= Opcode::k_dup && opcode <= Opcode::k_swap; }
bool is_subroutine_call(Opcode opcode) { return opcode == Opcode::k_jsr || opcode == Opcode::k_jsr_w; }

}  // namespace

StackOrigins::StackOrigins(const Code& code, const ConstantPool& pool, Bci goal)
    : code_(code), pool_(pool), states_(code.bytes.size()) {
  flow_to(Bci{0}, {});
  for (const ExceptionHandler& handler : code.handlers) flow_to(handler.handler, {{std::nullopt}, {}});
  while (std::exchange(has_reached_more_, false)) {
    for (const Bytecode bytecode : Bytecodes(code.bytes)) {
      if (!states_[raw(bytecode.bci())]) continue;
      if (bytecode.bci() == goal) return;
      follow(bytecode);
    }
  }
}

std::optional<Bytecode> StackOrigins::origin(Bci user, size_t depth) const {
  const std::optional<State>& state = states_[raw(user)];
  if (!state) return std::nullopt;
  const std::optional<Bci> pusher = state->stack.end()[-1 - static_cast<ptrdiff_t>(depth)];
  if (!pusher) return std::nullopt;
  return Bytecode(code_.bytes, *pusher);
}

bool StackOrigins::is_untouched(Bci user, uint16_t local) const {
  const std::optional<State>& state = states_[raw(user)];
  return state && local < kTrackedLocals && !state->stored[local];
}

StackOrigins::Effect StackOrigins::effect_of(const Bytecode& bytecode) const {
  const OpcodeInfo& info = bytecode.info();
  if (info.has_fixed_stack_effect) return {info.popped_slots, info.pushed_slots};
  const auto member = [&] { return pool_.member_ref(bytecode.pool_index()).descriptor.view(); };
  const auto call = [](std::string_view descriptor, size_t receivers) {
    return Effect{receivers + argument_slot_count(descriptor), slots_of(return_type(descriptor).text)};
  };
  switch (bytecode.opcode()) {
    case Opcode::k_ldc:
    case Opcode::k_ldc_w: return {0, 1};
    case Opcode::k_ldc2_w: return {0, 2};
    case Opcode::k_getstatic: return {0, slots_of(member())};
    case Opcode::k_putstatic: return {slots_of(member()), 0};
    case Opcode::k_getfield: return {1, slots_of(member())};
    case Opcode::k_putfield: return {1 + slots_of(member()), 0};
    case Opcode::k_multianewarray: return {bytecode.dimensions(), 1};
    case Opcode::k_invokedynamic: return call(pool_.dynamic(bytecode.pool_index()).descriptor.view(), 0);
    case Opcode::k_invokestatic: return call(member(), 0);
    default: return call(member(), 1);
  }
}

StackOrigins::State StackOrigins::state_after(const Bytecode& bytecode) const {
  const State& before = states_[raw(bytecode.bci())].value();  // NOLINT(bugprone-unchecked-optional-access)
  if (bytecode.opcode() == Opcode::k_checkcast) return before;
  const auto [popped, pushed] = effect_of(bytecode);
  const size_t kept = before.stack.size() - popped;
  State after = before;
  after.stack.resize(kept);
  if (is_shuffle(bytecode.opcode())) {
    for (const char letter : bytecode.info().pushes)
      after.stack.push_back(before.stack[kept + (letter - 'a')]);
  } else {
    after.stack.resize(kept + pushed, bytecode.bci());
  }
  if (bytecode.info().writes_local()) {
    after.stored |= std::bitset<kTrackedLocals>((1U << popped) - 1) << bytecode.local_index();
  }
  return after;
}

void StackOrigins::follow(const Bytecode& bytecode) {
  State state = state_after(bytecode);
  const OpcodeInfo& info = bytecode.info();
  if (info.is_branch()) flow_to(bytecode.branch_target(), state);
  if (info.is_switch()) {
    const SwitchTable table = bytecode.switch_table();
    flow_to(table.default_target(), state);
    for (size_t i = 0; i < table.size(); ++i) flow_to(table[i].target(), state);
  }
  // A subroutine may leave any stack behind, so the code after its call is not described.
  if (info.falls_through() && !is_subroutine_call(bytecode.opcode())) flow_to(bytecode.next_bci(), state);
}

void StackOrigins::flow_to(Bci target, const State& state) {
  std::optional<State>& known = states_[raw(target)];
  if (!known) {
    known = state;
    has_reached_more_ = true;
    return;
  }
  for (size_t i = 0; i < known->stack.size(); ++i) {
    if (known->stack[i] != state.stack[i]) known->stack[i].reset();
  }
  known->stored |= state.stored;
}

}  // namespace cortado
