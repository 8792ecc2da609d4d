// The template JIT: one pass over slot code that runs the interpreter's templates with known operands.
//
// On the way it keeps values in registers, folds constants and inlines calls. Code that has never run
// is not compiled: an instruction that the interpreter has not linked becomes a trap, which hands the
// frame back to the interpreter.
#pragma once

#include <cstdint>
#include <span>

#include "code/compiled_method.h"

namespace cortado {

struct CompilationNotes;

struct CompilationResult {
  CompiledMethod* code;           // Null if the code cache is full.
  uint32_t bytecode_size;         // With that of inlined methods.
  const CompilationNotes* notes;  // Valid until the next compilation; null unless a probe wants them.
};

// The method is prepared, and the caller holds code_lock. Running frames will be able to come in at
// the loops that start at `loop_entries`.
CompilationResult compile_with_templates(Method& method, std::span<const uint32_t> loop_entries);

}  // namespace cortado
