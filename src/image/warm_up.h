// Runs WarmUp.java while an image is made, and clears up after it.
#pragma once

#include <string>

#include "support/result.h"

namespace cortado {

class Thread;

// The folder holds its classes. They get a loader that nothing keeps.
Result<void> run_warm_up(Thread& thread, const std::string& folder);

// Collects until no reference waits for the threads that have not started.
Result<void> settle_heap(Thread& thread);

}  // namespace cortado
