// Which methods get probes in their slot code, and who hears from those.
//
// A probed method is always called as itself: never as an intrinsic, a leaf, or without a frame.
// Threads: the two pointers are set during boot. No function here reaches a safepoint.
#pragma once

#include <atomic>
#include <vector>

#include "object/method.h"
#include "slotcode/probing.h"

namespace cortado {

class MethodCounter {
 public:
  virtual bool counts(const Method& method) const = 0;
  // It outlives the method.
  virtual std::atomic<uint64_t>& calls_of(const Method& method) = 0;

 protected:
  ~MethodCounter() = default;
};

struct TypedValue {
  BasicType type;  // kVoid if there is none.
  Value value;
};

struct SteppedFrame {
  StepPoint::Kind kind;
  const Method& method;
  Bci bci;
  std::vector<TypedValue> stack;
  std::vector<TypedValue> locals;
};

class MethodStepper {
 public:
  virtual bool steps(const Method& method) const = 0;
  // Once this is false, it hears no more.
  virtual bool is_listening() const = 0;
  virtual void on_step(Thread& thread, const SteppedFrame& frame) = 0;

 protected:
  ~MethodStepper() = default;
};

inline constinit MethodCounter* method_counter = nullptr;
inline constinit MethodStepper* method_stepper = nullptr;

bool is_probed(const Method& method);
Probing probing_for(const Method& method);

// For a `step` instruction.
void report_step(Thread& thread);

}  // namespace cortado
