// Emits the interpreter's machine code.
//
// rbx points to the current instruction. Each handler ends by jumping to the next one's.
#pragma once

#include "interp/run.h"
#include "x86/emitter.h"

namespace cortado {

void emit_handler(Emitter& as, const Run& run);
// Builds the frame of the method in eax and starts it.
void emit_method_entry(Emitter& as, uint32_t argument_count);
// Fills in the interpreter's part of engines.stubs.
void emit_continuations(Emitter& as);

}  // namespace cortado
