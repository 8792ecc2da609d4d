// Making a method ready to run.
#pragma once

#include "object/method.h"
#include "slotcode/slot_code.h"

namespace cortado {

// Translates the method at first need and gives it the interpreter's entry. Null if it is abstract
// or too large. Thread-safe; never reaches a safepoint.
SlotCode* prepare(Method& method);

// For a call that finds the method unprepared or its budget used up. The caller then tries the
// method's entry again. Its arguments are in no frame, so this never reaches a safepoint.
void before_call(Method& method);

}  // namespace cortado
