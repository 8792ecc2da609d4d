// The JDK's native libraries that the VM itself calls.
#pragma once

#include <string>

namespace cortado {

// Before any library is used.
void set_jdk_library_folder(std::string folder);

// Loads a library such as "libzip.so" if need be. A JDK that lacks the function is a fatal error.
void* find_jdk_function(const char* library, const char* name);

template <typename Signature>
Signature* jdk_function(const char* library, const char* name) {
  return reinterpret_cast<Signature*>(find_jdk_function(library, name));
}

}  // namespace cortado
