// The classes that have no class file: primitive types and arrays (JVMS 5.3.3).
#pragma once

#include "support/result.h"

namespace cortado {

class Thread;

// With their arrays. Needs java.lang.Class and its mirror.
Result<void> create_primitive_classes(Thread& thread);

}  // namespace cortado
