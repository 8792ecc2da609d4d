// Linking and initialising classes (JVMS 5.4 and 5.5).
#pragma once

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Verifies and prepares the class, after its supertypes.
Result<void> link_class(Thread& thread, Class& cls);

// Also succeeds while the calling thread is itself initialising the class.
Result<void> initialize_slowly(Thread& thread, Class& cls);
inline Result<void> initialize(Thread& thread, Class& cls) {
  return cls.is_initialized() ? Result<void>() : initialize_slowly(thread, cls);
}

}  // namespace cortado
