// Loading shared libraries. The calling thread stays in native code, since a library's constructors
// may take any time.
#include <dlfcn.h>

#include "jni/entry.h"
#include "jni/java_vm.h"
#include "runtime/recent_events.h"
#include "runtime/throwables.h"

namespace cortado {

JVM_EXPORT void* JVM_LoadLibrary(const char* path, jboolean throws_on_failure) {
  void* library = dlopen(path, RTLD_LAZY);
  if (library != nullptr) record_event(RecentEvent::Kind::kLibraryLoaded, path);
  if (library == nullptr && throws_on_failure != JNI_FALSE) {
    const std::string cause = dlerror();  // NOLINT(concurrency-mt-unsafe): glibc's is per thread.
    enter_vm(*Thread::current(), [&](Thread& thread) {
      return raisef(thread, Throwable::kUnsatisfiedLinkError, "{}: {}", path, cause);
    });
  }
  return library;
}

JVM_EXPORT void JVM_UnloadLibrary(void* library) { dlclose(library); }

JVM_EXPORT void* JVM_FindLibraryEntry(void* library, const char* name) { return dlsym(library, name); }

JVM_EXPORT jboolean JVM_IsSupportedJNIVersion(jint version) {
  return is_supported_jni_version(version) ? JNI_TRUE : JNI_FALSE;
}

}  // namespace cortado
