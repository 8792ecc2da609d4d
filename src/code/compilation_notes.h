// What a compiler decided and why, for probes. It is not kept with the code.
#pragma once

#include <cstdint>
#include <vector>

#include "slotcode/instruction.h"

namespace cortado {

class Class;
struct Method;

// How a call finds the method that it runs.
enum class Dispatch : uint8_t {
  kDirect,  // The bytecode allows only one.
  kExactClass,
  kFinalInKnownClass,
  kClassHierarchy,
  kClassGuard,
  kMethodGuard,
  kConstantHandle,
  // With these three the method is known only at run time.
  kVtable,
  kLookupCache,
  kHandle,
};

enum class Inlining : uint8_t {
  kIntrinsic,
  kTrivial,
  kForcedByAnnotation,
  kForcedByCommand,
  kSmall,
  kSmallForLoop,
  // From here on, the call is not inlined.
  kTooLarge,
  kTooLargeForLoop,
  kTooDeep,
  kTooDeepEvenIfForced,
  kRecursive,
  kFrameTooLarge,
  kCompilationTooLarge,
  kOpenLoop,
  kSwitchedOff,
  kForbiddenByAnnotation,
  kForbiddenByCommand,
  kExcluded,
  kNative,
  kLeaf,
  kCallNeverRan,
  kCalleeNeverRan,
  kTargetUnknown,
};

struct InliningVerdict {
  bool is_inlined() const { return reason < Inlining::kTooLarge; }

  Inlining reason;
  // If a limit has decided.
  uint32_t amount = 0;
  uint32_t limit = 0;
};

struct CallDecision {
  uint32_t scope;
  uint32_t index;
  const Method* callee;  // As resolved if the target is unknown; null if not even that is.
  Dispatch dispatch;
  InliningVerdict verdict;
  const Class* guarded_class = nullptr;  // For kClassGuard.
};

// An instruction as a template saw it, which says what the immediates of its machine code stand for.
struct CompiledInstruction {
  uint32_t scope;
  uint32_t index;
  Instruction instruction;
};

struct CompilationNotes {
  std::vector<CallDecision> calls;  // In the order of compiling, so an inlined method's follow its own.
  std::vector<CompiledInstruction> instructions;
  uint32_t cold_offset = 0;
};

// Set during boot by a probe that needs CompilationEvent::notes.
inline bool keeps_compilation_notes = false;

}  // namespace cortado
