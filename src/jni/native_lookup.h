// Finds the C function of a native method.
#pragma once

#include <string>

#include "object/method.h"
#include "support/result.h"

namespace cortado {

// Loads libjava, which boot classes need before Java code can load any library. On failure, `error`
// names the cause.
[[nodiscard]] bool open_java_library(const std::string& java_home, std::string& error);
// Null if libjava has no such export.
void* find_in_java_library(const char* name);

// The registered function, or else the one that a library of the class's loader exports, which then
// counts as registered. Raises UnsatisfiedLinkError.
Result<void*> find_native_function(Thread& thread, Method& method);

}  // namespace cortado
