#include "probes/crash/diagnosis.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "jdk/launch.h"
#include "object/class.h"
#include "probes/crash/frame_text.h"
#include "probes/crash/native_code.h"
#include "runtime/threads/thread.h"
#include "slotcode/slot_code.h"

namespace cortado {
namespace {

using Frames = std::span<const MixedFrame>;
using Kind = MixedFrame::Kind;
using Owner = NativeCode::Owner;

// How far from the end of a stack a frame that overflows it may touch.
constexpr uintptr_t kOverflowReach = 64 * KiB;

Owner owner_of(uintptr_t pc) { return NativeCode(pc).owner(launch().java_home); }

bool is_stack_overflow(const Crash& crash) {
  if (crash.signal.si_signo != SIGSEGV || crash.thread == nullptr) return false;
  const auto is_near = [](uintptr_t one, uintptr_t other) {
    return one - other + kOverflowReach < 2 * kOverflowReach;
  };
  const auto address = reinterpret_cast<uintptr_t>(crash.signal.si_addr);
  return is_near(address, crash.sp()) && crash.sp() < crash.thread->stack_limit;
}

bool is_in_unsafe(const MixedFrame& frame) {
  if (frame.method == nullptr) return false;
  const std::string_view holder = frame.method->holder->name.view();
  return holder == "jdk/internal/misc/Unsafe" || holder == "sun/misc/Unsafe";
}

// Unsafe also defines classes and parks threads.
bool takes_address(const MixedFrame& frame) {
  const std::string_view name = frame.method->name.view();
  return is_in_unsafe(frame) && (name.starts_with("get") || name.starts_with("put") ||
                                 name.starts_with("compareAnd") || name.ends_with("Memory0"));
}

// An intrinsic may stand in its caller's code, without a frame.
bool is_at_unsafe_access(const MixedFrame& frame) {
  if (!frame.index) return false;
  const Op op = frame.method->slot_code.load()->instructions[*frame.index].load_form().op;
  return op == Op::kUnsafeGet || op == Op::kUnsafePut || op == Op::kUnsafeCompareAndSet ||
         op == Op::kUnsafeCompareAndExchange || op == Op::kUnsafeGetAndAdd;
}

void add_unsafe_cause(FixedText& text, Frames java) {
  text.add("A bad address was given to Unsafe");
  const auto caller = std::ranges::find_if_not(java, is_in_unsafe);
  if (caller != java.end() && caller->method != nullptr) {
    text.add(" by ");
    add_java_place(text, *caller);
  }
  text.add(".\n");
}

struct Suspect {
  uintptr_t pc = 0;
  bool has_called_vm = false;
};

// The innermost code of an owner, among the native frames that are above all Java frames.
Suspect find_suspect(Owner wanted, Frames native, const MixedFrame* native_method, const Crash& crash) {
  const bool is_in_vm = crash.thread != nullptr && crash.thread->is_running != 0;
  for (const MixedFrame& frame : native) {
    if (frame.kind == Kind::kNative && owner_of(frame.pc) == wanted) return {frame.pc, is_in_vm};
  }
  // A tail call or a smashed stack leaves no frame of the function.
  if (native_method == nullptr) return {};
  const auto function = reinterpret_cast<uintptr_t>(native_method->method->native_function.load());
  return owner_of(function) == wanted ? Suspect{function, is_in_vm} : Suspect{};
}

void add_suspect(FixedText& text, uintptr_t pc, const MixedFrame* native_method, bool may_allocate) {
  const NativeCode code(pc);
  text.add("  Library:       {}\n  Function:      ", code.path());
  if (!code.add_function(text, may_allocate)) code.add_place(text);
  text.add("\n");
  if (native_method == nullptr) return;
  text.add("  Native method: ");
  add_java_place(text, *native_method);
  text.add("\n");
}

}  // namespace

void add_headline(FixedText& text, const Crash& crash) {
  if (crash.fatal_message != nullptr) return text.add("{}", crash.fatal_message);
  text.add("SIG{}", sigabbrev_np(crash.signal.si_signo));
  if (crash.was_sent()) return;
  // The processor gives no address for one that is not canonical.
  if (crash.signal.si_code == SI_KERNEL) return text.add(" at an invalid address");
  text.add(" at address {:#x}", reinterpret_cast<uintptr_t>(crash.signal.si_addr));
  if (is_stack_overflow(crash)) text.add(": the native stack has overflowed");
}

void add_cause(FixedText& text, const Crash& crash, Frames frames, bool may_allocate) {
  if (crash.signal.si_code == SI_USER && crash.signal.si_pid != getpid())
    return text.add("Process {} sent the signal.\n", crash.signal.si_pid);

  const auto first_java =
      std::ranges::find_if(frames, [](const MixedFrame& f) { return f.method != nullptr; });
  const Frames native(frames.begin(), first_java);
  const Frames java(first_java, frames.end());
  const MixedFrame* native_method =
      !java.empty() && java[0].kind == Kind::kNativeMethod ? java.data() : nullptr;

  if (const Suspect user = find_suspect(Owner::kUser, native, native_method, crash); user.pc != 0) {
    text.add("{}\n", user.has_called_vm
                         ? "The crash is in a JNI function that the program's native code called. Check the "
                           "arguments; if they are right, this is a fault of Cortado."
                         : "The crash is in the program's native code, outside Cortado.");
    return add_suspect(text, user.pc, native_method, may_allocate);
  }
  if (crash.fatal_message == nullptr && !java.empty() &&
      (takes_address(java[0]) || is_at_unsafe_access(java[0])))
    return add_unsafe_cause(text, java);
  if (const Suspect jdk = find_suspect(Owner::kJdk, native, native_method, crash);
      jdk.pc != 0 && !jdk.has_called_vm && native_method != nullptr) {
    text.add("The crash is in a native library of the JDK.\n");
    return add_suspect(text, jdk.pc, native_method, may_allocate);
  }
  text.add("This is a fault of Cortado, unless native code or Unsafe has damaged its memory.\n");
}

}  // namespace cortado
