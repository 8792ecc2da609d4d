#include "probes/explain/wording.h"

#include <algorithm>

#include "classfile/bytecode_printer.h"
#include "object/class.h"
#include "probes/method_names.h"
#include "slotcode/slot_code.h"
#include "support/flags.h"
#include "support/format.h"

namespace cortado {

Place::Place(const Method& method, uint32_t index)
    : bci(index == CodePosition::kPrologue ? 0 : raw(method.slot_code.load()->origins[index].bci)),
      line(bytecode_of(method) != nullptr ? bytecode_of(method)->line_number_at(static_cast<Bci>(bci)) : -1) {
}

const Code* bytecode_of(const Method& method) { return method.info != nullptr ? method.info->code : nullptr; }

std::string bytecode_text(const Method& method, uint32_t index) {
  const Code* code = bytecode_of(method);
  if (code == nullptr) return "";
  return to_text(Bytecode(code->bytes, method.slot_code.load()->origins[index].bci),
                 method.holder->file->pool);
}

std::string callee_text(const CompiledMethod& code, const CallDecision& call) {
  if (call.callee != nullptr) return display_name(*call.callee);
  // From "invokestatic p/C.f:()V" or "invokedynamic #0:run:()V".
  std::string text = bytecode_text(*code.scopes[call.scope].method, call.index);
  if (text.empty()) return "a method handle's target";
  text.resize(text.rfind(":("));
  if (!text.starts_with("invokedynamic")) text.erase(0, text.find(' ') + 1);
  std::ranges::replace(text, '/', '.');
  return text;
}

std::string verdict_text(const CallDecision& call) {
  const uint32_t amount = call.verdict.amount;
  const uint32_t limit = call.verdict.limit;
  using enum Inlining;
  switch (call.verdict.reason) {
    case kIntrinsic: return "an intrinsic";
    case kTrivial:
      return call.callee->flags.is_native() ? "only the way into native code" : "no larger than a call";
    case kForcedByAnnotation: return "@ForceInline";
    case kForcedByCommand: return "-XX:CompileCommand=inline";
    case kSmall: return fmt::format("{} bytes, within -XX:MaxInlineSize={}", amount, limit);
    case kSmallForLoop: return fmt::format("{} bytes in a loop, within -XX:FreqInlineSize={}", amount, limit);
    case kTooLarge: return fmt::format("too large: {} bytes, above -XX:MaxInlineSize={}", amount, limit);
    case kTooLargeForLoop:
      return fmt::format("too large: {} bytes in a loop, above -XX:FreqInlineSize={}", amount, limit);
    case kTooDeep: return fmt::format("too deep: level {}, above -XX:MaxInlineLevel={}", amount, limit);
    case kTooDeepEvenIfForced: return fmt::format("too deep: level {}, above the most of {}", amount, limit);
    case kRecursive: return fmt::format("recursive: it is here {} times already", amount);
    case kFrameTooLarge:
      return fmt::format("the frame would have {} slots, above the most of {}", amount, limit);
    case kCompilationTooLarge:
      return fmt::format("the compilation has {} instructions, and inlining stops at {}", amount, limit);
    case kOpenLoop: return "it has a loop that can be entered in the middle";
    case kSwitchedOff: return "-XX:-Inline";
    case kForbiddenByAnnotation: return "@DontInline";
    case kForbiddenByCommand: return "-XX:CompileCommand=dontinline";
    case kExcluded: return "-XX:CompileCommand keeps it interpreted";
    case kNative: return "native";
    case kLeaf: return "the VM has a C++ function for it, which is called without a frame";
    case kCallNeverRan: return "the call had never run, so it is a trap";
    case kCalleeNeverRan: return "the callee had never run";
    case kTargetUnknown:
      if (call.dispatch == Dispatch::kHandle) return "the method handle is not a compiled constant";
      return flags().UseInlineCaches ? "megamorphic: the call has met more than one class"
                                     : "its target is unknown with -XX:-UseInlineCaches";
  }
  UNREACHABLE();
}

std::string dispatch_text(const CallDecision& call) {
  using enum Dispatch;
  switch (call.dispatch) {
    case kDirect:
    case kHandle: return "";
    case kExactClass: return "the receiver's exact class is known";
    case kFinalInKnownClass: return "it is final in a class that the receiver is known to have";
    case kClassHierarchy: return "no class in the hierarchy overrides it";
    case kClassGuard:
      return fmt::format("behind a guard on the cached class {}", display_name(*call.guarded_class));
    case kMethodGuard: return "behind a guard on the one method that the interface has selected";
    case kConstantHandle: return "the method handle is a constant";
    case kVtable: return "called through the vtable";
    case kLookupCache: return "called through the class's lookup cache";
  }
  UNREACHABLE();
}

std::string decision_text(const CompiledMethod& code, const CallDecision& call) {
  const std::string dispatch = dispatch_text(call);
  return fmt::format("{}: {}inlined: {}{}{}", callee_text(code, call),
                     call.verdict.is_inlined() ? "" : "not ", verdict_text(call),
                     dispatch.empty() ? "" : "; ", dispatch);
}

std::string_view to_text(TrapReason reason) {
  using enum TrapReason;
  switch (reason) {
    case kNone: return "";
    case kNeverRan: return "reached code that had never run";
    case kHandlerNeverRan: return "threw to a handler that had never run";
    case kOtherClass: return "met a receiver of another class";
    case kOtherMethod: return "selected another method";
    case kLeafDeclined: return "the VM's C++ function left the call to the method";
  }
  UNREACHABLE();
}

std::string_view to_text(RetireReason reason) {
  using enum RetireReason;
  switch (reason) {
    case kNone: return "";
    case kReplaced: return "replaced by newer code";
    case kTraps: return "too many traps";
    case kUnused: return "not called while the code cache was short of room";
    case kOverridden: return "a new class overrides a method that it relied on";
    case kClassUnloaded: return "a class that it names was unloaded";
  }
  UNREACHABLE();
}

}  // namespace cortado
