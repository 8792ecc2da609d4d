// What -XX:+PrintCompilation and -XX:+CITime report. Callers hold code_lock.
#pragma once

#include <cstdint>
#include <optional>

#include "jit/template/template_compiler.h"

namespace cortado {

// `loop` is the instruction at which a running frame is waiting for the code.
void log_compiled(const CompilationResult& result, std::optional<uint32_t> loop, int64_t nanos);
void log_retired(const CompiledMethod& code);
void log_totals();

}  // namespace cortado
