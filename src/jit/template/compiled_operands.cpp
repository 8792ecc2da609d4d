#include "jit/template/compiled_operands.h"

#include <algorithm>
#include <cstring>

#include "runtime/execution/engines.h"
#include "support/flags.h"

namespace cortado {
namespace {

// With fewer cases, comparisons are faster than a table or a further split.
constexpr size_t kFewCases = 4;

}  // namespace

Operand CompiledOperands::word(size_t offset) const {
  int32_t value = 0;
  std::memcpy(&value, reinterpret_cast<const std::byte*>(&operation_.instruction) + offset, sizeof value);
  return Imm(value);
}

Register CompiledOperands::load(uint32_t i, bool is_float) {
  if (i < operation_.input_count()) return state_.load(operation_.inputs[i], is_float);
  const Register reg = state_.allocate(is_float);
  compilation_.mover.load(reg, operation_.literal);
  return reg;
}

Gp CompiledOperands::use_non_null(uint32_t i) {
  const Gp reg = use(i);
  if (!is_non_null(i)) {
    as_.test(reg.r32(), reg.r32());
    as_.jz(slow_path(VmCall::kThrowNullPointer, {}, {}, {}));
    state_.learn(operation_.inputs[i], [](SlotValue& value) { value.is_non_null = true; });
  }
  return reg;
}

Operand CompiledOperands::use_any(uint32_t i, BasicType type) {
  const SlotValue& value = operation_.operand(i);
  const uint32_t size = size_in_bytes(type);
  if (value.is_constant && value.constant_object() == nullptr) {
    const int64_t number = size == 8 ? static_cast<int64_t>(value.bits) : static_cast<int32_t>(value.bits);
    if (!is_floating_point(type) && number == static_cast<int32_t>(number)) return Imm(number);
    if (!value.has_register()) return compilation_.mover.literal(value.bits, size);
  }
  if (!value.has_register() && value.in_frame) return frame_slot(value.slot, size);
  if (is_floating_point(type)) return use_float(i);
  return sized(use(i), type);
}

std::optional<int64_t> CompiledOperands::constant(uint32_t i) const {
  const SlotValue& value = operation_.operand(i);
  if (!value.is_constant || value.constant_object() != nullptr) return std::nullopt;
  return value.signed_constant();
}

const Class* CompiledOperands::exact_class(uint32_t i) const {
  return operation_.operand(i).is_exact ? operation_.operand(i).cls : nullptr;
}

bool CompiledOperands::needs_bounds_check() {
  if (!flags().RangeCheckElimination) return true;
  if (const std::optional<int64_t> index = constant(1)) {
    if (*index >= 0 && *index < operation_.operand(0).least_length) return false;
    state_.learn(operation_.inputs[0], [&](SlotValue& array) { array.learn_least_length(*index + 1); });
    return true;
  }
  const uint32_t array = operation_.operand(0).id;
  if (std::ranges::count(operation_.operand(1).within, array) != 0) return false;
  state_.learn(operation_.inputs[1], [&](SlotValue& index) { index.within = {array, index.within[0]}; });
  return true;
}

Register CompiledOperands::define_as(Register reg) {
  state_.set(operation_.result, {.type = operation_.result_type, .reg = reg});
  return reg;
}

Register CompiledOperands::define_fresh(bool is_float) {
  for (const uint32_t slot : operation_.inputs) {
    if (dies(slot)) state_.kill(slot);
  }
  state_.kill(operation_.result);
  state_.unpin();
  return define_as(state_.allocate(is_float, flow_.preferred_register(operation_.result)));
}

Register CompiledOperands::define_copy(uint32_t i, bool is_float) {
  // A cast's result is its input, with all that is known of it.
  if (operation_.op() == Op::kCheckCast || operation_.op() == Op::kUnlinkedCast) {
    const Register reg = load(i, is_float);
    state_.copy(operation_.result, operation_.inputs[i]);
    return reg;
  }
  const SlotValue& source = operation_.operand(i);
  if (source.has_register() && is_float_register(source.reg) == is_float && dies(source.slot) &&
      state_.user_count(source.reg) == 1) {
    const Register reg = load(i, is_float);
    state_.kill(source.slot);
    return define_as(reg);
  }
  const Register reg = state_.allocate(is_float, flow_.preferred_register(operation_.result));
  compilation_.mover.load(reg, source);
  return define_as(reg);
}

void CompiledOperands::store_arguments() {
  for (uint32_t i = 0; i < operation_.input_count(); ++i)
    compilation_.mover.store(thread_argument(i), operation_.operand(i));
}

void CompiledOperands::prepare_call() {
  flow_.kill_dead(flow_.index(), Moment::kInCall);
  state_.spill_all();
}

void CompiledOperands::call_method() {
  Mover::Move moves[kArgumentRegisters.size()];
  const uint32_t count = operation_.input_count() + (operation_.op() == Op::kCallWithAppendix ? 1 : 0);
  for (uint32_t i = 0; i < count; ++i) {
    const SlotValue argument =
        i < operation_.input_count() ? operation_.operand(i) : SlotValue{.reg = Gp::kIdDx};
    if (i < kArgumentRegisters.size()) {
      moves[i] = {static_cast<Register>(kArgumentRegisters[i].id()), argument};
    } else {
      compilation_.mover.store(thread_argument(i), argument);
    }
  }
  prepare_call();
  compilation_.mover.load_all({moves, std::min<size_t>(count, kArgumentRegisters.size())});
  as_.call_entry();
  finish_call();
}

void CompiledOperands::call_native() {
  prepare_call();
  as_.call_stub(engines.stubs.call_native);
  finish_call();
}

void CompiledOperands::finish_call() {
  Site site = flow_.describe_site(Outcome::kCompletes, true);
  site.return_offset = static_cast<uint32_t>(as_.offset());
  compilation_.description.sites.push_back(site);
  if (operation_.result_type == BasicType::kVoid || !flow_.is_live_after(operation_.result)) return;
  compilation_.mover.load(define_fresh(is_floating_point(operation_.result_type)), {.reg = Gp::kIdAx});
}

void CompiledOperands::branch(CondCode taken) {
  const SlotValue& tested = operation_.operand(0);
  const Condition condition = form().condition();
  BranchFact fact;
  if (condition <= Condition::kNotEqual && constant(1) == 0) {
    if (tested.is_reference()) fact = {tested.id, nullptr, condition == Condition::kNotEqual};
    if (tested.tested_id() != 0) fact = {tested.tested_id(), tested.cls, condition == Condition::kNotEqual};
  }
  flow_.branch(taken, target_at(operation_.instruction.link), fact);
  flow_.kill_dead(flow_.index() + 1, Moment::kBefore);
}

void CompiledOperands::emit_search(const Gp& key, std::span<const SwitchEntry> cases,
                                   const Label& otherwise) {
  while (cases.size() >= kFewCases) {
    const size_t middle = cases.size() / 2;
    const Label upper_half = as_.newLabel();
    as_.cmp(key, cases[middle].key);
    as_.jge(upper_half);
    emit_search(key, cases.first(middle), otherwise);
    as_.bind(upper_half);
    cases = cases.subspan(middle);
  }
  for (const SwitchEntry& each : cases) {
    as_.cmp(key, each.key);
    as_.je(flow_.edge_to(target_at(each.distance)));
  }
  as_.jmp(otherwise);
}

void CompiledOperands::jump_by_key() {
  const std::span<const SwitchEntry> entries = flow_.code().instructions[flow_.index()].switch_entries();
  const std::span<const SwitchEntry> cases = entries.first(entries.size() - 1);
  const Gp key = use(0).r32();
  const Label otherwise = flow_.edge_to(target_at(entries.back().distance));
  flow_.end_flow();
  if (operation_.op() == Op::kLookupSwitch || cases.size() < kFewCases)
    return emit_search(key, cases, otherwise);

  JumpTable& table = compilation_.jump_tables.emplace_back(as_.newLabel());
  for (const SwitchEntry& each : cases) table.targets.push_back(flow_.edge_to(target_at(each.distance)));
  as_.mov(x86::eax, key);
  if (cases[0].key != 0) as_.sub(x86::eax, cases[0].key);
  as_.cmp(x86::eax, cases.size());
  as_.jae(otherwise);
  as_.lea(x86::rcx, x86::ptr(table.start));
  as_.movsxd(x86::rax, x86::dword_ptr(x86::rcx, x86::rax, 2));
  as_.add(x86::rax, x86::rcx);
  as_.jmp(x86::rax);
}

void CompiledOperands::leave() {
  compilation_.frame_exits.push_back(as_.offset());
  as_.long_().add(x86::rsp, 0);
  as_.return_with_shape(FrameShape::kEntering);
  flow_.end_flow();
}

TrapReason CompiledOperands::trap_reason() const {
  switch (operation_.op()) {
    case Op::kCachedVirtual:
    case Op::kCachedInterface: return TrapReason::kOtherClass;
    case Op::kCallInterface: return TrapReason::kOtherMethod;
    case Op::kCallLeaf: return TrapReason::kLeafDeclined;
    default: return TrapReason::kNeverRan;
  }
}

}  // namespace cortado
