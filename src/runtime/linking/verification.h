// Running the verifier that suits a class's version (JVMS 4.10), if the flags ask for one.
#pragma once

#include "object/class.h"
#include "support/result.h"

namespace cortado {

// Raises VerifyError or ClassFormatError, or what loading another class throws.
Result<void> verify(Thread& thread, Class& cls);

}  // namespace cortado
