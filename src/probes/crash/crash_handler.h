// Takes the fatal signals and fatal(), has the crash reported, and ends the process by the signal.
//
// Threads: the first that crashes reports, and any other waits for the end.
#pragma once

namespace cortado {

// Before install_memory_fault_handler(), which passes on the bus errors that are not its own.
void install_crash_handler();

}  // namespace cortado
