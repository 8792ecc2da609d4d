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

// The function that a library of the class's loader exports, which then counts as registered. Raises
// UnsatisfiedLinkError.
Result<void*> register_by_name(Thread& thread, Method& method);

inline Result<void*> find_native_function(Thread& thread, Method& method) {
  if (void* registered = method.native_function.load(std::memory_order_acquire)) return registered;
  return register_by_name(thread, method);
}

}  // namespace cortado
