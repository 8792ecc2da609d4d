// Turns a bus error in one of Unsafe's accesses, as in a mapped file that has been truncated, into
// InternalError. Any other bus error goes to the handler that the process had before.
//
// Machine code names its accesses in the code cache's FaultSites; C++ uses access_native_memory().
#pragma once

#include "support/function_ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

void install_memory_fault_handler();

// A fault abandons `access` where it stands, so it must hold no lock and nothing with a destructor.
Result<void> access_native_memory(Thread& thread, FunctionRef<void()> access);

Thrown raise_memory_fault(Thread& thread);

}  // namespace cortado
