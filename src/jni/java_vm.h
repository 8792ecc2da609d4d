// The JavaVM of JNI's invocation interface, through which native threads come and go.
#pragma once

#include <jni.h>

namespace cortado {

class Thread;

inline constexpr jint kJniVersion = JNI_VERSION_10;

bool is_supported_jni_version(jint version);

JavaVM& java_vm();

// Threads can attach only between these two. Shutting down is left to whoever booted the VM.
void open_java_vm(jint (*destroy)(JavaVM* vm));
void close_java_vm();
bool is_java_vm_open();

// Lets a running thread that has no Java frames go on in native code, with a frame for its local references.
JNIEnv* hand_over_to_native_code(Thread& thread);

}  // namespace cortado
