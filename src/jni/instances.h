// Making an object of a class that a caller names at run time.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Initialises the class but runs no constructor. Raises InstantiationException unless `new` could
// make such an object.
Result<Ref<Object>> instantiate(Thread& thread, Class& cls);

}  // namespace cortado
