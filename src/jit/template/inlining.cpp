#include "jit/template/inlining.h"

#include <algorithm>

#include "object/method_area.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/execution/intrinsics.h"
#include "runtime/execution/preparation.h"
#include "support/flags.h"
#include "x86/templates.h"

namespace cortado {
namespace {

// These bound the compiler's time and its own stack, and keep frames small.
constexpr uint32_t kMostInstructions = 1500;
constexpr uint32_t kMostInstructionsIfForced = 6000;
constexpr uint32_t kDeepestForcedLevel = 40;
constexpr uint32_t kMostInlinedSlots = 512;
constexpr uint32_t kMostRecursiveLevels = 2;

bool is_annotated(const Method& method, VmAnnotation annotation) {
  return method.info != nullptr && method.info->vm_annotations.has(annotation);
}

template <typename T>
T* injected(Object* member_name, ByteOffset offset) {
  return from_low_address<T>(member_name->field<uint32_t>(offset));
}

void follow_handle(Operation& call) {
  Object* handle = call.operand(0).constant_object();
  if (handle == nullptr) return;
  Object* form = handle->load_ref(static_cast<ByteOffset>(call.instruction.detail));
  Object* entry = form->load_ref(static_cast<ByteOffset>(call.instruction.cache));
  if (entry == nullptr) return;
  // Until a form is compiled its entry is the library's interpreter, which will be replaced.
  const Method* target = injected<Method>(entry, MemberNameLayout::kTarget);
  if (is_annotated(*target, VmAnnotation::kLambdaFormCompiled)) call.become(Op::kCallDirect, target);
}

void follow_member_name(Operation& call) {
  Object* member = call.operand(call.input_count() - 1).constant_object();
  if (member == nullptr) return;
  const Method* target = injected<Method>(member, MemberNameLayout::kTarget);
  if (call.op() == Op::kLinkToInterface) {
    call.become(Op::kCallInterface, injected<InterfaceSelector>(member, MemberNameLayout::kIndex));
  } else if (call.op() == Op::kLinkToDirect) {
    call.become(Op::kCallDirect, target);
  } else if (target->vtable_index == member->field<int32_t>(MemberNameLayout::kIndex)) {
    call.become(Op::kCallVirtual, target);
  } else {
    return;
  }
  call.inputs = call.inputs.first(--call.instruction.form.input_count);
}

Method* virtual_target(Compilation& compilation, const Operation& call) {
  const SlotValue& receiver = call.operand(0);
  Method* target = &call.linked<Method>();
  if (receiver.cls != nullptr && !receiver.cls->is_interface() && !receiver.cls->is_array() &&
      receiver.cls->state >= ClassState::kLinked && receiver.cls->state != ClassState::kErroneous &&
      receiver.cls->is_subtype_of(*target->holder)) {
    target = receiver.cls->vtable()[target->vtable_index];
    if (receiver.is_exact || target->flags.is_final()) return target;
  }
  if (!flags().UseCHA || target->flags.is_abstract() || target->is_overridden) return nullptr;
  std::vector<Method*>& relied_on = compilation.description.not_overridden;
  if (std::ranges::find(relied_on, target) == relied_on.end()) relied_on.push_back(target);
  return target;
}

Method* interface_target(const Operation& call) {
  const SlotValue& receiver = call.operand(0);
  if (!receiver.is_exact) return nullptr;
  const LookupCache& cache = *receiver.cls->lookup_cache.load(std::memory_order_acquire);
  return from_low_address<Method>(cache.find(static_cast<uint32_t>(call.instruction.link)).value_or(0));
}

bool is_worth_inlining(const Compilation& compilation, const ScopeFlow& caller, const Method& callee) {
  uint32_t level = 0;
  uint32_t unforced_level = 0;
  uint32_t recursive_levels = 0;
  const ScopeFlow* root = &caller;
  for (const ScopeFlow* scope = &caller; scope != nullptr; scope = scope->caller()) {
    ++level;
    if (!is_annotated(scope->method(), VmAnnotation::kForceInline)) ++unforced_level;
    if (&scope->method() == &callee) ++recursive_levels;
    root = scope;
  }
  const SlotCode& code = *callee.slot_code.load(std::memory_order_acquire);
  const uint32_t end_slot = caller.end_slot() + code.slot_count;
  if (level > kDeepestForcedLevel || end_slot > root->end_slot() + kMostInlinedSlots || end_slot > INT16_MAX)
    return false;
  const CompileCommands& commands = compile_commands();
  const MethodName name = name_for_commands(callee);
  if (is_annotated(callee, VmAnnotation::kDontInline) ||
      commands.applies(CompileCommand::kDontInline, name) || commands.forbids_compiling(name)) {
    return false;
  }
  // An accessor, an intrinsic or a native method is no larger than the call.
  if (code.size() <= 2 && recursive_levels == 0) return true;
  if (is_annotated(callee, VmAnnotation::kForceInline) || commands.applies(CompileCommand::kInline, name))
    return compilation.compiled_instructions < kMostInstructionsIfForced;
  if (callee.flags.is_native() || compilation.compiled_instructions >= kMostInstructions) return false;
  if (unforced_level > flags().MaxInlineLevel || recursive_levels >= kMostRecursiveLevels) return false;
  return callee.info->code->bytes.size() <=
         (caller.is_in_loop() ? flags().FreqInlineSize : flags().MaxInlineSize);
}

}  // namespace

void devirtualize(Compilation& compilation, Operation& call, CompiledOperands& operands) {
  if (call.op() == Op::kInvokeBasic) follow_handle(call);
  if (call.op() >= Op::kLinkToDirect && call.op() <= Op::kLinkToInterface) follow_member_name(call);

  const Op op = call.op();
  Method* target = nullptr;
  if (op == Op::kCallVirtual || op == Op::kCachedVirtual) target = virtual_target(compilation, call);
  if (op == Op::kCallInterface || op == Op::kCachedInterface) target = interface_target(call);
  if (target == nullptr && (op == Op::kCachedVirtual || op == Op::kCachedInterface)) {
    emit_receiver_guard(compilation.as, operands);
    Class& cached = *from_low_address<Class>(call.instruction.detail);
    compilation.description.rely_on(cached);
    compilation.state.learn(call.inputs[0], [&](SlotValue& value) { value.learn_instance_of(cached); });
    target = from_low_address<Method>(call.instruction.cache);
  }
  if (target == nullptr && op == Op::kCallInterface && flags().UseInlineCaches) {
    // Many classes often share one method, such as a default one.
    const InterfaceSelector& selector = call.linked<InterfaceSelector>();
    target = selector.has_selected_others ? nullptr : selector.first_selected.load();
    if (target != nullptr) emit_selection_guard(compilation.as, operands, *target);
  }
  if (target != nullptr) call.become(Op::kCallDirect, target);
  // Whatever else the code names, the classes of its methods have resolved and so keep loaded.
  if (call.op() == Op::kCallDirect) compilation.description.rely_on(*call.linked<Method>().holder);
}

std::optional<std::span<const Loop>> plan_inlining(Compilation& compilation, const ScopeFlow& caller,
                                                   Method& callee) {
  if (!flags().Inline) return std::nullopt;
  // A method that has never run has no linked site, so inlining it would only lead to a trap.
  if (callee.slot_code.load(std::memory_order_acquire) == nullptr &&
      (!intrinsic_for(callee) || prepare(callee) == nullptr)) {
    return std::nullopt;
  }
  if (!is_worth_inlining(compilation, caller, callee)) return std::nullopt;
  const std::span<const Loop> loops =
      find_loops(*callee.slot_code.load(std::memory_order_relaxed), {}, compilation.arena);
  // The header of an open loop may be reached from nowhere before it, so the callers' state would be unknown.
  if (std::ranges::any_of(loops, &Loop::is_open)) return std::nullopt;
  return loops;
}

}  // namespace cortado
