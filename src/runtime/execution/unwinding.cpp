#include "runtime/execution/unwinding.h"

#include <optional>

#include "object/class.h"
#include "runtime/execution/deoptimization.h"
#include "runtime/execution/frame.h"
#include "runtime/linking/resolution.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

bool has_unresolved_handler(const Activation& activation) {
  for (const CatchTarget& handler : activation.code().handlers_of(activation.index)) {
    if (handler.catch_type != kNoCpIndex &&
        resolved_class(*activation.method->holder, handler.catch_type) == nullptr) {
      return true;
    }
  }
  return false;
}

// If resolution fails, its error replaces the exception.
Class* resolve_catch_type(Thread& thread, Class& owner, CpIndex index) {
  if (Class* known = resolved_class(owner, index)) return known;
  HandleScope scope(thread);
  const Handle<Object> exception = scope.root(thread.take_exception());
  const Result<Class*> resolved = resolve_class(thread, owner, index);
  if (!resolved.ok()) return nullptr;
  thread.rethrow(exception.get());
  return resolved.value();
}

std::optional<uint32_t> find_handler(Thread& thread, const Activation& activation) {
  for (const CatchTarget& handler : activation.code().handlers_of(activation.index)) {
    if (handler.catch_type == kNoCpIndex) return handler.index;
    const Class* caught = resolve_catch_type(thread, *activation.method->holder, handler.catch_type);
    if (caught != nullptr && decode(thread.pending_exception)->cls()->is_subtype_of(*caught))
      return handler.index;
  }
  return std::nullopt;
}

Continuation enter_handler(const Frame& frame, const Activation& handler) {
  std::atomic_ref reached(handler.instruction().detail);
  if (reached.load(std::memory_order_relaxed) == 0) reached.store(1, std::memory_order_relaxed);

  CompiledMethod* code = frame.compiled();
  if (code == nullptr) {
    frame.header(FrameLayout::kSavedInstruction) = low_address(&handler.instruction());
    return {engines.stubs.interpret, frame.sp()};
  }
  if (code->state == CompiledMethod::State::kInvalid) return deoptimize(frame, handler);
  const CodeAddress address = code->handler_at(handler.scope, handler.index);
  if (address == 0) {
    report_trap(*code, handler, TrapReason::kHandlerNeverRan);
    return deoptimize(frame, handler);
  }
  for (const SlotLocation& location : code->locations_of(frame.site())) {
    frame.slot(location.slot) = frame.value_at(location);
  }
  return {address, frame.sp()};
}

}  // namespace

Continuation unwind(Thread& thread) {
  // A handler that throws to itself is a loop without a backward jump.
  thread.poll();
  for (FrameAnchor anchor = thread.anchor;;) {
    const Frame frame(anchor);
    if (frame.is_entry()) return {engines.stubs.call_java_return, frame.sp()};
    for (Activation activation = frame.innermost();; activation = frame.caller_of(activation)) {
      // Loading a catch type needs stack, which the frames above may have used up: drop them first.
      if (anchor.sp != thread.anchor.sp && has_unresolved_handler(activation)) {
        return {engines.stubs.unwind, anchor.sp - FrameLayout::kReturnAddressSize};
      }
      if (const std::optional<uint32_t> index = find_handler(thread, activation)) {
        return enter_handler(frame, {activation.method, *index, activation.scope});
      }
      if (activation.scope == 0) break;
    }
    anchor = frame.caller();
  }
}

}  // namespace cortado
