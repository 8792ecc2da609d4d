// Finding the handler of a pending exception (JVMS 2.10).
#pragma once

#include "runtime/execution/vm_calls.h"

namespace cortado {

class Thread;

// Starts at the thread's anchor, and stops at a handler or where C++ called Java. The exception stays
// pending until the handler's Catch instruction takes it.
Continuation unwind(Thread& thread);

}  // namespace cortado
