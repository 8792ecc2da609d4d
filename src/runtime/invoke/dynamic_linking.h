// The constants and calls that java.lang.invoke makes for the VM (JVMS 5.4.3.5 and 5.4.3.6).
//
// Every call does its work afresh: remembering results and failures is left to resolution.
#pragma once

#include "object/class.h"
#include "runtime/invoke/method_types.h"  // IWYU pragma: export
#include "runtime/linking/resolution.h"
#include "support/result.h"

namespace cortado {

class Thread;

// For the CONSTANT_MethodHandle at `index`.
Result<Ref<Object>> make_method_handle_constant(Thread& thread, Class& owner, CpIndex index);
// For the CONSTANT_Dynamic at `index`: a reference, or an unboxed value if its type is primitive.
Result<Value> make_dynamic_constant(Thread& thread, Class& owner, CpIndex index);

// For one invokedynamic instruction, whose CONSTANT_InvokeDynamic is at `index`. The target is a
// static invoker of an initialised class; its appendix, if it has one, is a root of owner's loader.
Result<CallTarget> link_dynamic_call_site(Thread& thread, Class& owner, CpIndex index);

// For a call in `owner` that resolved to the signature-polymorphic `declared`, with the call's own
// descriptor. The target is direct: a handle intrinsic, or an invoker as above, which takes the
// receiver as its first argument. The caller still checks that receiver for null.
Result<CallTarget> link_polymorphic_call(Thread& thread, Class& owner, Method& declared, Symbol descriptor);

}  // namespace cortado
