// Finding the one method that a call runs, and deciding whether to compile it in place.
#pragma once

#include <optional>
#include <span>

#include "jit/template/compiled_operands.h"
#include "jit/template/loops.h"

namespace cortado {

// Rewrites the call as a direct one where constants, known types, the class hierarchy or the
// interpreter's cache show its target. For the last, it emits a guard.
void devirtualize(Compilation& compilation, Operation& call, CompiledOperands& operands);

// The callee's loops, if it is to be inlined at the caller's current instruction.
std::optional<std::span<const Loop>> plan_inlining(Compilation& compilation, const ScopeFlow& caller,
                                                   Method& callee);

}  // namespace cortado
