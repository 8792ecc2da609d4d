#include "jni/native_lookup.h"

#include <dlfcn.h>

#include "jni/native_names.h"
#include "object/loader_data.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/names.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/log.h"

namespace cortado {
namespace {

constinit void* java_library = nullptr;
constinit KnownMethod find_native{known::class_loader, "findNative",
                                  "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};

Result<void*> find_by_name(Thread& thread, const Method& method) {
  const LoaderData& loader = *method.holder->loader;
  const std::string names[] = {
      short_jni_name(method.holder->name.view(), method.name.view()),
      long_jni_name(method.holder->name.view(), method.name.view(), method.descriptor.view())};
  if (loader.is_boot()) {
    for (const std::string& name : names) {
      // The dynamic linker's lock may be held by a thread that waits for a safepoint to end.
      const SafeScope safe(thread);
      if (void* function = find_in_java_library(name.c_str())) return function;
    }
  }
  for (const std::string& name : names) {
    HandleScope scope(thread);
    const Handle<String> java_name = scope.root(TRY(new_string(thread, name)));
    const int64_t address = TRY(find_native.call(thread, {loader.java_loader, java_name})).as_long();
    if (address != 0) return reinterpret_cast<void*>(address);
  }
  return raisef(thread, Throwable::kUnsatisfiedLinkError, "'{}'", describe_method(method));
}

}  // namespace

bool open_java_library(const std::string& java_home, std::string& error) {
  java_library = dlopen((java_home + "/lib/libjava.so").c_str(), RTLD_LAZY);
  if (java_library == nullptr) error = dlerror();  // NOLINT(concurrency-mt-unsafe): glibc's is per thread.
  return java_library != nullptr;
}

void* find_in_java_library(const char* name) { return dlsym(java_library, name); }

Result<void*> register_by_name(Thread& thread, Method& method) {
  void* function = TRY(find_by_name(thread, method));
  log_info(LogTag::kJniResolve, "Linked {}.{} by name", method.holder->name, method.name);
  method.native_function.store(function, std::memory_order_release);
  return function;
}

}  // namespace cortado
