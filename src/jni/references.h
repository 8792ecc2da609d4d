// What JNI's opaque types are: a jobject points to a handle's cell, a jmethodID to a Method, a
// jfieldID to a Field, and a JNIEnv* into its Thread.
#pragma once

#include <jni.h>

#include "object/class.h"
#include "object/ref.h"
#include "runtime/threads/thread.h"

namespace cortado {

inline JNIEnv* env_of(Thread& thread) { return reinterpret_cast<JNIEnv*>(&thread.jni_functions); }

inline Thread& thread_of(JNIEnv* env) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
  return *reinterpret_cast<Thread*>(reinterpret_cast<std::byte*>(env) - offsetof(Thread, jni_functions));
#pragma GCC diagnostic pop
}

// For any kind of reference, null included.
template <typename T = Object>
Handle<T> handle_of(jobject reference) {
  return Handle<T>(reinterpret_cast<HeapRef*>(reference));
}

// Valid for as long as the handle is.
inline jobject jobject_of(Handle<Object> handle) {
  return handle ? reinterpret_cast<jobject>(handle.cell()) : nullptr;
}

// The reference is not null, and the thread is running.
inline Class& class_of(jobject mirror) { return *handle_of<Mirror>(mirror)->mirrored(); }

// Lives until the native method returns, so make it outside any HandleScope. Never collects.
jobject new_local_reference(Thread& thread, Ref<Object> object);

}  // namespace cortado
