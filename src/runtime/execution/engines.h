// What the runtime needs from the layers that make machine code. They fill it in as they start.
#pragma once

#include <atomic>
#include <cstdint>

#include "code/code_cache.h"
#include "runtime/execution/vm_calls.h"
#include "slotcode/instruction.h"

namespace cortado {

class CompiledMethod;
class SlotCode;
struct Method;

struct Stubs {
  CodeAddress vm_call(VmCall call) const { return vm_calls[static_cast<size_t>(call)]; }

  // Value(Thread&, Method&): calls the method with the thread's `arguments`. Its frame holds the
  // thread's previous FrameAnchor.
  CodeAddress call_java;
  CodeAddress call_java_return;
  // Stands in for the return address into an invalidated frame, which the frame's header then holds.
  CodeAddress invalidated_return;
  CodeAddress unwind;      // Called with an exception pending.
  CodeAddress uncallable;  // The entry of a method that has no code.
  CodeAddress call_native;
  // Both look up the key in ecx for the class in eax, give the answer in edx, and keep all other
  // registers. The first gives zero if the lookup cache has no answer; the second works it out.
  CodeAddress find_selected;
  CodeAddress find_secondary;
  CodeAddress vm_calls[kVmCallCount];

  // These continue an interpreted frame from its saved instruction.
  CodeAddress interpret;
  CodeAddress after_call;
  CodeAddress after_void_call;
};

class Interpreter {
 public:
  // All are thread-safe and never reach a safepoint.
  virtual CodeAddress handler_for(Form form) = 0;
  // For instructions that are new or have changed. No other thread may be changing this code.
  virtual void set_handlers(SlotCode& code, uint32_t first, uint32_t end) = 0;
  virtual CodeAddress entry_for(uint32_t argument_count) = 0;

 protected:
  ~Interpreter() = default;
};

// Decides what is compiled and when. Nothing here reaches a safepoint.
class TieringPolicy {
 public:
  // The calls and loop turns that a new method has before the policy is asked; negative for none at all.
  virtual int32_t first_budget(const Method& method, const SlotCode& code) const = 0;
  // For a call that has come to first_call_entry, because the method is new or its budget used up.
  virtual void on_call(Method& method) = 0;
  // The budget has run out at the loop that starts at `index`. Returns where the running frame can
  // continue in compiled code, or zero.
  virtual CodeAddress on_hot_loop(Method& method, uint32_t index) = 0;
  // A frame of this code has met something that it was not compiled for.
  virtual void on_trap(CompiledMethod& code) = 0;
  // The code has just stopped being its method's entry.
  virtual void on_retired(CompiledMethod& code) = 0;

 protected:
  ~TieringPolicy() = default;
};

struct Engines {
  Stubs stubs;
  Interpreter* interpreter;
  TieringPolicy* tiering;  // Null if only the interpreter runs.
};

inline constinit Engines engines{};
inline constinit std::atomic<int64_t> total_compilation_nanos{0};

}  // namespace cortado
