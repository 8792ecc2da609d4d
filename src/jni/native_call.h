// Calls from Java to JNI functions.
#pragma once

#include <string>

#include "object/method.h"
#include "support/result.h"

namespace cortado {

// The receiver, the parameters and the result as descriptor letters, with L for every reference.
std::string erased_shape(const Method& method);

// Finds the method's C function and sets its invoker, or raises UnsatisfiedLinkError.
Result<void> link_jni_method(Thread& thread, Method& method);

}  // namespace cortado
