// Services that the library can do without, and that Cortado does not provide yet.
#include "jni/entry.h"

namespace cortado {

// Without this text, a NullPointerException from the VM has no message.
JVM_EXPORT jstring JVM_GetExtendedNPEMessage(JNIEnv* /*env*/, jthrowable /*exception*/) { return nullptr; }

}  // namespace cortado
