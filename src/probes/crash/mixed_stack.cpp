#include "probes/crash/mixed_stack.h"

#include <unwind.h>

#include <ranges>

#include "probes/crash/attempt.h"
#include "probes/crash/native_code.h"
#include "runtime/execution/frame.h"
#include "runtime/threads/thread.h"
#include "x86/stubs.h"

namespace cortado {
namespace {

using Kind = MixedFrame::Kind;

// Deep native recursion must leave room for the Java frames below it.
constexpr uintptr_t kMostNativeFramesInARow = 48;
constexpr int kDwarfRbx = 3;
// In the order of the instruction set's numbers.
constexpr int kContextIndices[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                   REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};

template <typename T = uintptr_t>
[[gnu::no_sanitize_address]] T read(uintptr_t address) {
  T value;
  __builtin_memcpy(&value, reinterpret_cast<const void*>(address), sizeof value);
  return value;
}

const StubFrame* shared_stub_at(uintptr_t pc) {
  if (pc >= engines.stubs.interpret) return nullptr;
  for (const StubFrame& stub : shared_stub_frames() | std::views::reverse) {
    if (stub.start <= pc) return &stub;
  }
  return nullptr;
}

// An access by Unsafe has a slow path, and the call in that one says where both are in the bytecode.
const Site* site_of_unsafe_access(const CompiledMethod& code, uintptr_t pc) {
  constexpr uint8_t kCall = 0xe8;
  constexpr uint32_t kCallSize = 5;
  const std::optional<CodeAddress> landing = code_cache->landing_for_fault(pc);
  if (!landing) return nullptr;
  for (CodeAddress end = *landing + kCallSize; end <= code.entry() + code.code_size; ++end) {
    if (read<uint8_t>(end - kCallSize) == kCall &&
        end + read<uint32_t>(end - sizeof(uint32_t)) == engines.stubs.vm_call(VmCall::kThrowMemoryFault))
      return &code.site_at(end);
  }
  return nullptr;
}

}  // namespace

bool is_machine_code(uintptr_t pc) {
  return code_cache != nullptr && pc - low_address(code_cache_range().data()) < code_cache_range().size();
}

class MixedStack::Walk {
 public:
  Walk(MixedStack& stack, const Crash& crash) : stack_(stack), crash_(crash), registers_(crash.registers) {
    if (crash.thread != nullptr) anchor_ = crash.thread->anchor;
  }

  void run() {
    // After a call through a wild pointer, the return address is on top.
    if (!is_machine_code(pc()) && NativeCode(pc()).path() == nullptr) {
      add({Kind::kNative, pc()});
      return_from(sp());
    }
    while (!is_full()) {
      if (!is_machine_code(pc())) add_native_frames();
      uintptr_t java_sp = address_of(anchor_);
      if (is_machine_code(pc())) {
        java_sp = add_running_frame();
      } else if (java_sp == 0) {
        return;
      }
      stack_.is_complete_ = false;
      if (!add_suspended_frames(java_sp)) return;
    }
  }

 private:
  static uintptr_t address_of(const FrameAnchor& anchor) { return reinterpret_cast<uintptr_t>(anchor.sp); }

  uintptr_t pc() const { return registers_.gregs[REG_RIP]; }
  uintptr_t sp() const { return registers_.gregs[REG_RSP]; }
  void set(int index, uintptr_t value) { registers_.gregs[index] = static_cast<greg_t>(value); }
  void return_from(uintptr_t top) {
    set(REG_RIP, read(top) - 1);
    set(REG_RSP, top + FrameLayout::kReturnAddressSize);
  }

  // The unwinder starts only from its caller. It passes through the signal's frame, though, and goes on
  // from whatever registers it finds there.
  void add_native_frames() {
    is_past_handler_ = false;
    native_frames_ = 0;
    crash_.signal_frame = registers_;
    attempt([&] {
      _Unwind_Backtrace(
          [](_Unwind_Context* frame, void* self) { return static_cast<Walk*>(self)->visit(frame); }, this);
    });
    crash_.signal_frame = crash_.registers;
    if (native_frames_ > kMostNativeFramesInARow)
      add({Kind::kOmitted, native_frames_ - kMostNativeFramesInARow});
  }

  _Unwind_Reason_Code visit(_Unwind_Context* frame) {
    int is_interrupted = 0;
    const uintptr_t next = _Unwind_GetIPInfo(frame, &is_interrupted);
    is_past_handler_ |= is_interrupted != 0;
    if (!is_past_handler_) return _URC_NO_REASON;
    stack_.is_complete_ = next == 0;
    if (next == 0) return _URC_END_OF_STACK;
    set(REG_RIP, is_interrupted != 0 ? next : next - 1);
    if (!is_machine_code(pc())) {
      if (native_frames_++ < kMostNativeFramesInARow) add({Kind::kNative, pc()});
      return _URC_NO_REASON;
    }
    set(REG_RSP, _Unwind_GetCFA(frame));
    set(REG_RBX, _Unwind_GetGR(frame, kDwarfRbx));
    return _URC_END_OF_STACK;
  }

  // Machine code that has not saved its place. Returns the `sp` of its caller.
  uintptr_t add_running_frame() {
    uint32_t size = 0;
    if (const StubFrame* stub = shared_stub_at(pc())) {
      if (stack_.size_ == 0) add({Kind::kStub, pc()});
      size = stub->depth;
    } else if (code_cache->is_stub(pc())) {
      size = add_running_interpreter();
    } else {
      size = add_running_compiled();
    }
    return sp() + size + FrameLayout::kReturnAddressSize;
  }

  uint32_t add_running_interpreter() {
    const Method& method = *from_low_address<Method>(read<uint32_t>(sp() + FrameLayout::kMethod));
    const auto instruction = static_cast<uint32_t>(registers_.gregs[REG_RBX]);
    const uint32_t index = (instruction - method.first_instruction) / sizeof(Instruction);
    const bool is_known = index < method.slot_code.load()->size();
    if (is_known && stack_.size_ != 0) add_callee(method, index, Op::kCallLeaf);
    add({Kind::kInterpreted, pc(), &method, is_known ? std::optional(index) : std::nullopt});
    return method.frame_size;
  }

  uint32_t add_running_compiled() {
    const CompiledMethod& code = CompiledMethod::containing(*code_cache, pc());
    if (const Site* site = site_of_unsafe_access(code, pc())) {
      add_scopes(code, pc(), site->scope, site->index);
    } else {
      add({Kind::kCompiled, pc(), &code.method()});
    }
    return code.frame_size;
  }

  // Goes as far as the C++ that called Java, and takes its registers. False if it does not get there.
  bool add_suspended_frames(uintptr_t java_sp) {
    while (!is_full()) {
      const uintptr_t return_address = read(java_sp - FrameLayout::kReturnAddressSize);
      if (!is_machine_code(return_address)) return false;
      const Frame frame({reinterpret_cast<std::byte*>(java_sp), nullptr});
      if (frame.is_entry()) {
        anchor_ = frame.caller();
        leave_stub(*shared_stub_at(return_address), java_sp);
        return true;
      }
      const Activation top = frame.innermost();
      if (java_sp == address_of(anchor_) && anchor_.registers == nullptr)
        add_callee(*top.method, top.index, Op::kCallNative);
      if (frame.compiled() != nullptr) {
        add_scopes(*frame.compiled(), return_address, top.scope, top.index);
      } else {
        add({Kind::kInterpreted, return_address, top.method, top.index});
      }
      java_sp = address_of(frame.caller());
    }
    return false;
  }

  void leave_stub(const StubFrame& stub, uintptr_t stub_sp) {
    uintptr_t saved = stub_sp + stub.depth;
    return_from(saved);
    for (const uint32_t id : stub.saved_for_cpp) set(kContextIndices[id], read(saved -= sizeof(uintptr_t)));
  }

  // Native methods and leaf functions have no frames, so their callers' instructions name them.
  void add_callee(const Method& caller, uint32_t index, Op op) {
    const Instruction& call = caller.slot_code.load()->instructions[index];
    const Method* callee = from_low_address<Method>(call.link);
    if (call.load_form().op == op && callee != &caller) add({Kind::kNativeMethod, 0, callee});
  }

  void add_scopes(const CompiledMethod& code, uintptr_t address, uint32_t scope, uint32_t index) {
    for (; scope != 0 && !is_full(); scope = code.scopes[scope].parent) {
      add({Kind::kInlined, address, code.scopes[scope].method, index});
      index = code.scopes[scope].caller_index;
    }
    add({Kind::kCompiled, address, &code.method(), index});
  }

  void add(MixedFrame frame) {
    if (frame.method != nullptr && frame.method->flags.is_native()) frame.kind = Kind::kNativeMethod;
    if (!is_full()) stack_.frames_[stack_.size_++] = frame;
  }
  bool is_full() const { return stack_.size_ == stack_.frames_.size(); }

  MixedStack& stack_;
  const Crash& crash_;
  mcontext_t registers_;  // Of the frame that comes next.
  FrameAnchor anchor_;    // Where Java frames go on if the native ones cannot be unwound.
  bool is_past_handler_ = false;
  uintptr_t native_frames_ = 0;
};

void MixedStack::walk(const Crash& crash) { Walk(*this, crash).run(); }

}  // namespace cortado
