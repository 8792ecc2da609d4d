// Loads the classes of the JDK's platform and application loaders while an image is made.
//
// The loaders themselves would open the module image through libraries and buffers of this process.
#pragma once

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Through the loader that its module belongs to. Null if the JDK has no such class.
Result<Class*> load_jdk_class(Thread& thread, Symbol name);

}  // namespace cortado
