// Rewriting an instruction at its first execution into one that knows its class, field or method.
#pragma once

#include "code/code_cache.h"
#include "object/class.h"
#include "slotcode/instruction.h"
#include "support/function_ref.h"
#include "support/result.h"

namespace cortado {

class Thread;
struct Activation;

// For the thread's last frame, which is interpreted and at an unlinked instruction or a cached call
// that has missed. Returns the handler that executes the instruction.
Result<CodeAddress> link_current_instruction(Thread& thread);

// Asked only by a call that dispatches, once it is resolved. Null for a null receiver.
using ReceiverClass = FunctionRef<Class*()>;
// The same for an instruction that needs no frame to be at it.
Result<CodeAddress> link_instruction(Thread& thread, const Activation& activation,
                                     ReceiverClass receiver_class);

// These fill in a type check, a call or an allocation; the compiler makes them from constants too.
void specialize_type_check(Instruction& instruction, Op op, const Class& cls);
// Does nothing, and returns false, if the method has no leaf.
bool specialize_leaf_call(Instruction& instruction, const Method& method);
void specialize_new(Instruction& instruction, const Class& cls);

// The method is translated again at its next call. It has no frame and no compiled code.
void forget_slot_code(Method& method);

// While classes are unloaded: the calls that have cached one of them stop caching.
void forget_unreached_receivers();

}  // namespace cortado
