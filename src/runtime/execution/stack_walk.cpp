#include "runtime/execution/stack_walk.h"

#include "runtime/execution/frame.h"
#include "runtime/threads/thread.h"
#include "slotcode/liveness.h"

namespace cortado {
namespace {

// A native method that is called directly has no frame; the calling instruction stands for one.
Method* frameless_callee(const Frame& frame, const Activation& caller) {
  const Instruction& call = caller.instruction();
  if (frame.registers() != nullptr || call.load_form().op != Op::kCallNative) return nullptr;
  Method* callee = from_low_address<Method>(call.link);
  return callee != caller.method ? callee : nullptr;
}

void visit_word(uint64_t& word, RootVisitor& visitor) { visitor.visit(reinterpret_cast<HeapRef*>(&word)); }

void visit_interpreted(const Frame& frame, RootVisitor& visitor) {
  const Activation activation = frame.innermost();
  const Moment moment = frame.registers() != nullptr ? Moment::kBefore : Moment::kInCall;
  activation.code().liveness().for_each_live(activation.index, moment, [&](Slot slot, bool is_reference) {
    if (is_reference) visit_word(frame.slot(slot), visitor);
  });
}

void visit_compiled(const Frame& frame, RootVisitor& visitor) {
  uint32_t visited_registers = 0;
  for (const SlotLocation& location : frame.compiled()->locations_of(frame.site())) {
    if (!location.is_reference) continue;
    if (location.kind == SlotLocation::Kind::kFrame) visit_word(frame.slot(location.slot), visitor);
    if (location.kind == SlotLocation::Kind::kRegister && (visited_registers >> location.payload & 1) == 0) {
      visited_registers |= 1U << location.payload;
      visit_word(frame.registers()->words[location.payload], visitor);
    }
  }
}

}  // namespace

void for_each_java_frame(Thread& thread, FunctionRef<bool(const JavaFrame&)> action) {
  bool called_out = true;  // Whether the frame's callee is C++ code.
  for (FrameAnchor anchor = thread.anchor; anchor.sp != nullptr;) {
    const Frame frame(anchor);
    if (!frame.is_entry()) {
      const bool is_compiled = frame.compiled() != nullptr;
      Activation activation = frame.innermost();
      Method* native = called_out ? frameless_callee(frame, activation) : nullptr;
      if (native != nullptr && !action({native, Bci{}, is_compiled})) return;
      while (true) {
        if (!action({activation.method, activation.origin().bci, is_compiled, &frame, &activation})) return;
        if (activation.scope == 0) break;
        activation = frame.caller_of(activation);
      }
    }
    called_out = frame.is_entry();
    anchor = frame.caller();
  }
}

void visit_roots_in(const Frame& frame, RootVisitor& visitor) {
  (frame.compiled() != nullptr ? visit_compiled : visit_interpreted)(frame, visitor);
}

void visit_frame_roots(Thread& thread, RootVisitor& visitor) {
  for_each_frame(thread, [&](const Frame& frame) {
    visit_roots_in(frame, visitor);
    return true;
  });
}

}  // namespace cortado
