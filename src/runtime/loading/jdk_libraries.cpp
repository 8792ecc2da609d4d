#include "runtime/loading/jdk_libraries.h"

#include <dlfcn.h>

#include <utility>

#include "support/check.h"
#include "support/fatal_errors.h"

namespace cortado {
namespace {

const std::string* library_folder = nullptr;

}  // namespace

void set_jdk_library_folder(std::string folder) { library_folder = new std::string(std::move(folder)); }

void* find_jdk_function(const char* library, const char* name) {
  void* handle = dlopen((*library_folder + '/' + library).c_str(), RTLD_LAZY);
  void* function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr) give_up("cannot use the JDK's {}: {}", library, dlerror());
  return function;
}

}  // namespace cortado
