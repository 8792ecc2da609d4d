// Compiles the instructions of one method, and within it those of the methods that it inlines.
#pragma once

#include "jit/template/scope_flow.h"

namespace cortado {

// The state holds the method's live parameters.
void compile_scope(Compilation& compilation, ScopeFlow& flow);

}  // namespace cortado
