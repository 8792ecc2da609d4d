// Takes a process from parsed options to a VM that can run a program.
#pragma once

#include "jdk/launch.h"

namespace cortado {

class Thread;

// Once per process. The calling thread comes back attached and running, as the Java thread `main`.
// On failure, prints the cause and returns null.
Thread* boot(Launch launch);

}  // namespace cortado
