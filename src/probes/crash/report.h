// Writes the report of a crash, and its summary on standard error.
//
// Threads: once in a process, in the signal's handler. Other threads run on, and no lock of the VM is taken.
#pragma once

#include "probes/crash/crash.h"

namespace cortado {

void report_crash(const Crash& crash);

}  // namespace cortado
