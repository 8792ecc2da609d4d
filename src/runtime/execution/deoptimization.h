// Turning a compiled frame into interpreted ones, in place.
#pragma once

#include "runtime/execution/frame.h"

namespace cortado {

// Tells the probes and the tiering policy, which may retire the code.
void report_trap(CompiledMethod& code, const Activation& place, TrapReason reason);

// Makes one interpreted frame for `activation`, which is to go on at its index, and one for each of
// its inlined callers. The frame must be the thread's last. Never reaches a safepoint.
Continuation deoptimize(const Frame& frame, const Activation& activation);

// The same for the innermost activation, which goes on after its instruction has given `result`.
Continuation deoptimize_with_result(const Frame& frame, uint64_t result);

// Makes the frame, which is compiled, deoptimise itself when its callee returns.
void deoptimize_on_return(const Frame& frame);

}  // namespace cortado
