// When methods are compiled.
#pragma once

namespace cortado {

// Unless the flags ask for the interpreter alone. After start_interpreter(), before the first call.
void start_jit();

// For -XX:+CITime.
void report_compilation_times();

}  // namespace cortado
