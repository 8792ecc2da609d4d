// The JavaVM of JNI's invocation interface, through which native threads come and go.
#pragma once

#include <jni.h>

namespace cortado {

class Thread;

inline constexpr jint kJniVersion = JNI_VERSION_10;

bool is_supported_jni_version(jint version);

JavaVM& java_vm();

// Shutting down is for whoever booted the VM.
void set_vm_destroyer(jint (*destroy)(JavaVM* vm));

// Lets a running thread that has no Java frames go on in native code, with a frame for its local references.
JNIEnv* hand_over_to_native_code(Thread& thread);

}  // namespace cortado
