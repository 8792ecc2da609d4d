// Services that the library can do without, and that Cortado does not provide yet.
#include "jni/entry.h"

namespace cortado {

// Without this table, java.lang.management refuses to start.
JVM_EXPORT void* JVM_GetManagement(jint /*version*/) { return nullptr; }

// Without this text, a NullPointerException from the VM has no message.
JVM_EXPORT jstring JVM_GetExtendedNPEMessage(JNIEnv* /*env*/, jthrowable /*exception*/) { return nullptr; }

}  // namespace cortado
