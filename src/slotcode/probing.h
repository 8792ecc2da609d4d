// The probes that the translator can put into one method's slot code. They are instructions like any
// other, so they run exactly once in every tier, inlined or not, and whatever traps between them.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "slotcode/instruction.h"

namespace cortado {

struct Probing {
  bool is_on() const { return calls != nullptr || steps; }

  std::atomic<uint64_t>* calls = nullptr;  // If set, it counts the calls, and bytecodes are counted too.
  bool steps = false;                      // Needs a method that has bytecode.
};

// A local variable or an entry of the operand stack. A long or a double is one entry.
struct FrameEntry {
  BasicType type = BasicType::kVoid;  // kVoid for a local that some path to here leaves without a value.
  bool is_constant = false;
  Slot slot = 0;
  uint64_t bits = 0;
};

// Where the JVM's frame is at a `step` instruction.
struct StepPoint {
  enum class Kind : uint8_t {
    kEntry,
    kBytecode,
    kThrowing,  // The throwable on the stack is about to leave the method.
  };

  static StepPoint& of(const Instruction& step) { return *reinterpret_cast<StepPoint*>(step.constant()); }

  Kind kind;
  std::span<const FrameEntry> stack;   // From the bottom.
  std::span<const FrameEntry> locals;  // By index.
};

}  // namespace cortado
