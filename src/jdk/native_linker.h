// Decides what runs for a native method: the VM's own implementation, or else a JNI function.
#pragma once

#include "runtime/execution/execution.h"

namespace cortado {

NativeLinker& jdk_native_linker();

}  // namespace cortado
