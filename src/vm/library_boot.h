// Starts the class library, whose core classes must be initialised in a fixed order.
#pragma once

#include "support/result.h"

namespace cortado {

class Thread;

// Fails with no exception pending if the library has printed the cause itself.
Result<void> boot_class_library(Thread& thread);

}  // namespace cortado
