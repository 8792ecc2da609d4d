// The Methods that stand for MethodHandle.invokeBasic and the four linkTo methods.
//
// There is one for each erased signature, in which every type is int, long, float, double or Object.
// The engines give them their bodies.
//
// Threads: any thread may ask for one; they are never freed.
#pragma once

#include "object/method.h"
#include "support/function_ref.h"

namespace cortado {

// For a call of the signature-polymorphic `declared` with this descriptor. Null if that method is
// not an intrinsic, as invokeExact and the methods of VarHandle are not. Never collects.
Method* handle_intrinsic_for(const Method& declared, Symbol descriptor);
void for_each_handle_intrinsic(FunctionRef<void(Method&)> action);

}  // namespace cortado
