// Portability helpers that the JDK's C code expects of the VM. They work on any thread.
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <mutex>

#include "jni/entry.h"
#include "support/host.h"

namespace cortado {

JVM_EXPORT void* JVM_RawMonitorCreate() { return new std::mutex; }
JVM_EXPORT void JVM_RawMonitorDestroy(void* monitor) { delete static_cast<std::mutex*>(monitor); }
JVM_EXPORT void JVM_RawMonitorExit(void* monitor) { static_cast<std::mutex*>(monitor)->unlock(); }
JVM_EXPORT jint JVM_RawMonitorEnter(void* monitor) {
  static_cast<std::mutex*>(monitor)->lock();
  return 0;
}

JVM_EXPORT char* JVM_NativePath(char* path) { return path; }

// NOLINTBEGIN(clang-analyzer-valist.Uninitialized): each list has been started.

// Unlike vsnprintf, gives -1 for text that does not fit.
JVM_EXPORT int jio_vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  if (static_cast<intptr_t>(size) <= 0) return -1;
  const int length = std::vsnprintf(buffer, size, format, arguments);
  return static_cast<size_t>(length) < size ? length : -1;
}

JVM_EXPORT int jio_snprintf(char* buffer, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

JVM_EXPORT int jio_vfprintf(FILE* stream, const char* format, va_list arguments) {
  return (host_hooks.vfprintf != nullptr ? host_hooks.vfprintf : std::vfprintf)(stream, format, arguments);
}

JVM_EXPORT int jio_fprintf(FILE* stream, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vfprintf(stream, format, arguments);
  va_end(arguments);
  return length;
}

// NOLINTEND(clang-analyzer-valist.Uninitialized)

}  // namespace cortado
