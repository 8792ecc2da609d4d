// Finding the one method that a call runs, and deciding whether to compile it in place.
#pragma once

#include <span>

#include "jit/template/compiled_operands.h"
#include "jit/template/loops.h"

namespace cortado {

// Rewrites the call as a direct one where constants, known types, the class hierarchy or the
// interpreter's cache show its target. For the last, it emits a guard.
Dispatch devirtualize(Compilation& compilation, Operation& call, CompiledOperands& operands);

struct InliningPlan {
  InliningVerdict verdict;
  std::span<const Loop> loops = {};  // The callee's, if it is inlined.
};

// For the devirtualised call at the caller's current instruction.
InliningPlan plan_inlining(Compilation& compilation, const ScopeFlow& caller, const Operation& call);

}  // namespace cortado
