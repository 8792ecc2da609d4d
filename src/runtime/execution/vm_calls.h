// The table through which machine code calls C++.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

class Thread;

enum class VmCall : uint8_t {
#define VM_CALL(name, function, outcome) k##name,
#include "runtime/execution/vm_calls.def"
#undef VM_CALL
};

// What has become of the calling instruction when the call returns.
enum class Outcome : uint8_t {
  kRetries,    // It has had no effect yet.
  kCompletes,  // It is done, and the call's value is its result.
  kThrows,     // The call does not return.
};

inline constexpr Outcome kVmCallOutcomes[] = {
#define VM_CALL(name, function, outcome) Outcome::outcome,
#include "runtime/execution/vm_calls.def"
#undef VM_CALL
};
inline constexpr size_t kVmCallCount = sizeof kVmCallOutcomes;

constexpr Outcome outcome_of(VmCall call) { return kVmCallOutcomes[static_cast<size_t>(call)]; }

// Where Java code goes on. With no stack pointer, the call returns `word`; otherwise control jumps
// to the address `word` on that stack.
struct Continuation {
  uint64_t word;
  std::byte* sp;
};

using VmFunction = Continuation (*)(Thread& thread, uint64_t first, uint64_t second);
extern const VmFunction kVmFunctions[kVmCallCount];

// All registers of a frame that is in a VM call: the general ones, then the floating-point ones.
struct SavedRegisters {
  static constexpr uint32_t kFirstFloat = 16;
  static constexpr uint32_t kCount = 32;

  uint64_t words[kCount];
};

}  // namespace cortado
