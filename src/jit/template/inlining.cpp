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

struct Target {
  Method* method;  // Null if it is known only at run time.
  Dispatch dispatch;
};

Target virtual_target(Compilation& compilation, const Operation& call) {
  const SlotValue& receiver = call.operand(0);
  Method* target = &call.linked<Method>();
  if (receiver.cls != nullptr && !receiver.cls->is_interface() && !receiver.cls->is_array() &&
      receiver.cls->state >= ClassState::kLinked && receiver.cls->state != ClassState::kErroneous &&
      receiver.cls->is_subtype_of(*target->holder)) {
    target = receiver.cls->vtable()[target->vtable_index];
    if (receiver.is_exact) return {target, Dispatch::kExactClass};
    if (target->flags.is_final()) return {target, Dispatch::kFinalInKnownClass};
  }
  if (!flags().UseCHA || target->flags.is_abstract() || target->is_overridden)
    return {nullptr, Dispatch::kVtable};
  std::vector<Method*>& relied_on = compilation.description.not_overridden;
  if (std::ranges::find(relied_on, target) == relied_on.end()) relied_on.push_back(target);
  return {target, Dispatch::kClassHierarchy};
}

Target interface_target(const Operation& call) {
  const SlotValue& receiver = call.operand(0);
  if (!receiver.is_exact) return {nullptr, Dispatch::kLookupCache};
  const LookupCache& cache = *receiver.cls->lookup_cache.load(std::memory_order_acquire);
  auto* selected =
      from_low_address<Method>(cache.find(static_cast<uint32_t>(call.instruction.link)).value_or(0));
  return {selected, selected != nullptr ? Dispatch::kExactClass : Dispatch::kLookupCache};
}

InliningVerdict judge(const Compilation& compilation, const ScopeFlow& caller, const Method& callee) {
  using enum Inlining;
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
  const uint32_t most_slots = std::min<uint32_t>(root->end_slot() + kMostInlinedSlots, INT16_MAX);
  if (level > kDeepestForcedLevel) return {kTooDeepEvenIfForced, level, kDeepestForcedLevel};
  if (end_slot > most_slots) return {kFrameTooLarge, end_slot, most_slots};

  const CompileCommands& commands = compile_commands();
  const MethodName name = name_for_commands(callee);
  if (is_annotated(callee, VmAnnotation::kDontInline)) return {kForbiddenByAnnotation};
  if (commands.applies(CompileCommand::kDontInline, name)) return {kForbiddenByCommand};
  if (commands.forbids_compiling(name)) return {kExcluded};
  // An accessor, an intrinsic or a native method is no larger than the call.
  if (code.size() <= 2 && recursive_levels == 0) return {kTrivial};

  const uint32_t compiled = compilation.compiled_instructions;
  const bool has_annotation = is_annotated(callee, VmAnnotation::kForceInline);
  if (has_annotation || commands.applies(CompileCommand::kInline, name)) {
    if (compiled >= kMostInstructionsIfForced)
      return {kCompilationTooLarge, compiled, kMostInstructionsIfForced};
    return {has_annotation ? kForcedByAnnotation : kForcedByCommand};
  }
  if (callee.flags.is_native()) return {kNative};
  const auto size = static_cast<uint32_t>(callee.info->code->bytes.size());
  const bool is_in_loop = caller.is_in_loop();
  const uint32_t most_size = is_in_loop ? flags().FreqInlineSize : flags().MaxInlineSize;
  if (size > most_size) return {is_in_loop ? kTooLargeForLoop : kTooLarge, size, most_size};
  if (recursive_levels >= kMostRecursiveLevels) return {kRecursive, recursive_levels, kMostRecursiveLevels};
  if (unforced_level > flags().MaxInlineLevel) return {kTooDeep, unforced_level, flags().MaxInlineLevel};
  if (compiled >= kMostInstructions) return {kCompilationTooLarge, compiled, kMostInstructions};
  return {is_in_loop ? kSmallForLoop : kSmall, size, most_size};
}

}  // namespace

Dispatch devirtualize(Compilation& compilation, Operation& call, CompiledOperands& operands) {
  const auto is_handle_call = [&] {
    return call.op() >= Op::kInvokeBasic && call.op() <= Op::kLinkToInterface;
  };
  Target target{nullptr, Dispatch::kDirect};
  if (is_handle_call()) {
    call.op() == Op::kInvokeBasic ? follow_handle(call) : follow_member_name(call);
    target.dispatch = is_handle_call() ? Dispatch::kHandle : Dispatch::kConstantHandle;
  }

  const Op op = call.op();
  if (op == Op::kCallVirtual || op == Op::kCachedVirtual) target = virtual_target(compilation, call);
  if (op == Op::kCallInterface || op == Op::kCachedInterface) target = interface_target(call);
  if (target.method == nullptr && (op == Op::kCachedVirtual || op == Op::kCachedInterface)) {
    emit_receiver_guard(compilation.as, operands);
    Class& cached = *from_low_address<Class>(call.instruction.detail);
    compilation.description.rely_on(cached);
    compilation.state.learn(call.inputs[0], [&](SlotValue& value) { value.learn_instance_of(cached); });
    target = {from_low_address<Method>(call.instruction.cache), Dispatch::kClassGuard};
  }
  if (target.method == nullptr && op == Op::kCallInterface && flags().UseInlineCaches) {
    // Many classes often share one method, such as a default one.
    const InterfaceSelector& selector = call.linked<InterfaceSelector>();
    if (Method* only = selector.has_selected_others ? nullptr : selector.first_selected.load()) {
      emit_selection_guard(compilation.as, operands, *only);
      target = {only, Dispatch::kMethodGuard};
    }
  }
  if (target.method != nullptr) call.become(Op::kCallDirect, target.method);
  // Whatever else the code names, the classes of its methods have resolved and so keep loaded.
  if (call.op() == Op::kCallDirect) compilation.description.rely_on(*call.linked<Method>().holder);
  return target.dispatch;
}

InliningPlan plan_inlining(Compilation& compilation, const ScopeFlow& caller, const Operation& call) {
  if (call.op() == Op::kCallLeaf) return {{Inlining::kLeaf}};
  if (call.op() == Op::kCallNative) return {{Inlining::kNative}};
  if (!flags().Inline) return {{Inlining::kSwitchedOff}};
  if (call.op() != Op::kCallDirect && call.op() != Op::kCallWithAppendix) return {{Inlining::kTargetUnknown}};
  Method& callee = call.linked<Method>();
  // A method that has never run has no linked site, so inlining it would only lead to a trap.
  if (callee.slot_code.load(std::memory_order_acquire) == nullptr &&
      (!intrinsic_for(callee) || prepare(callee) == nullptr)) {
    return {{Inlining::kCalleeNeverRan}};
  }
  const InliningVerdict verdict = judge(compilation, caller, callee);
  if (!verdict.is_inlined()) return {verdict};
  const std::span<const Loop> loops =
      find_loops(*callee.slot_code.load(std::memory_order_relaxed), {}, compilation.arena);
  // The header of an open loop may be reached from nowhere before it, so the callers' state would be unknown.
  if (std::ranges::any_of(loops, &Loop::is_open)) return {{Inlining::kOpenLoop}};
  return {verdict, loops};
}

}  // namespace cortado
