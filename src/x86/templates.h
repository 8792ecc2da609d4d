// The machine code of each operation, written once for the interpreter and the compiler.
#pragma once

#include "x86/emitter.h"
#include "x86/operands.h"

namespace cortado {

struct Method;

void emit_template(Emitter& as, Operands& op);

// The first part of a cached call: relinks unless the receiver has the cached class.
void emit_receiver_guard(Emitter& as, Operands& op);
// The first part of an interface call: relinks unless the receiver selects this method.
void emit_selection_guard(Emitter& as, Operands& op, const Method& expected);

}  // namespace cortado
