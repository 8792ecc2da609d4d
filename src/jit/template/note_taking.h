// Fills in CompilationNotes as the compiler goes. It runs only while a probe wants them.
#pragma once

#include "code/compilation_notes.h"
#include "jit/template/operation.h"
#include "jit/template/scope_flow.h"

namespace cortado {

// Before anything has rewritten the operation. Also notes the calls that linking has decided: those that
// are intrinsics or leaves, and those that have never run.
void note_instruction(CompilationNotes& notes, const ScopeFlow& flow, const Operation& operation);

// Follows note_instruction for the same call.
void note_call(CompilationNotes& notes, const ScopeFlow& flow, const Operation& call, Dispatch dispatch,
               InliningVerdict verdict);

}  // namespace cortado
