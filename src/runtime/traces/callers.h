// Whose code is calling: the questions that the library's access checks ask of the stack.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// These expect the native method that asks to be the innermost frame.

// Reflection.getCallerClass; null if native code called the caller-sensitive method.
Result<Class*> caller_class(Thread& thread);
// SecurityManager.getClassContext.
Result<Ref<ObjectArray>> class_context(Thread& thread);
// The innermost loader that is neither the boot nor the platform loader, or null. Never collects.
Ref<Object> latest_user_defined_loader(Thread& thread);

}  // namespace cortado
