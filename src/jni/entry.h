// The way from native code into the VM, for JNI functions and the JVM_* exports alike.
//
// enter_vm() makes the thread running, opens a HandleScope and runs a body. It turns a Ref, a Handle
// or a Class* into a local reference, and a throw into zero with the exception left pending.
// The body is a lambda:
//
//   JVM_EXPORT jstring JVM_InternString(JNIEnv* env, jstring text) {
//     return enter_vm(env, [&](Thread&) { return intern_string(handle_of<String>(text).get()); });
//   }
//
// or an ordinary function `R body(Thread&, parameters...)`, whose arguments from_jni() converts:
//
//   JVM_EXPORT jobject JVM_Clone(JNIEnv* env, jobject object) { return enter_vm<clone_object>(env, object); }
#pragma once

#include <type_traits>

#include "jni/references.h"
#include "support/result.h"

// At global scope or directly in namespace cortado.
#define JVM_EXPORT extern "C" __attribute__((visibility("default")))

namespace cortado {

// Converts to jobject, jclass, jstring and their like.
struct LocalReference {
  template <std::derived_from<_jobject> T>
  operator T*() const {
    return static_cast<T*>(reference);
  }

  jobject reference = nullptr;
};

// A jobject becomes a Handle<T>; a jclass also a Class& or, if it may be null, a Class*; an ID a
// Method& or a Field&.
template <typename To, typename From>
To from_jni(From argument) {
  if constexpr (std::is_same_v<To, Class&>) {
    return class_of(argument);
  } else if constexpr (std::is_same_v<To, Class*>) {
    return handle_of(argument) ? &class_of(argument) : nullptr;
  } else if constexpr (std::is_same_v<To, Method&> || std::is_same_v<To, Field&>) {
    return *reinterpret_cast<std::remove_reference_t<To>*>(argument);
  } else if constexpr (std::is_constructible_v<To, HeapRef*> && std::is_class_v<To>) {
    return To(handle_of(argument).cell());
  } else {
    return argument;
  }
}

namespace entry_detail {

// First step, inside the body's HandleScope: whatever names an object becomes a Ref.
template <typename T>
T escape(T value) {
  return value;
}
template <typename T>
Ref<Object> escape(Ref<T> object) {
  return object;
}
template <typename T>
Ref<Object> escape(Handle<T> object) {
  return object.get();
}
template <std::derived_from<Object> T>
Ref<Object> escape(T* object) {
  return object;
}
inline Ref<Object> escape(Class* cls) { return cls != nullptr ? cls->mirror() : nullptr; }
template <typename T>
auto escape(Result<T> result) {
  using Escaped = decltype(escape(std::move(result).value()));
  return result.ok() ? escape(std::move(result).value()) : Escaped{};
}

// Second step, outside that scope.
template <typename T>
T to_jni(Thread& /*thread*/, T value) {
  return value;
}
inline LocalReference to_jni(Thread& thread, Ref<Object> object) {
  return {new_local_reference(thread, object)};
}
inline jmethodID to_jni(Thread& /*thread*/, Method* method) { return reinterpret_cast<jmethodID>(method); }
inline jfieldID to_jni(Thread& /*thread*/, Field* field) { return reinterpret_cast<jfieldID>(field); }

template <typename R, typename... Parameters, typename... Arguments>
R convert_and_call(R (*body)(Thread&, Parameters...), Thread& thread, Arguments... arguments) {
  return body(thread, from_jni<Parameters>(arguments)...);
}

}  // namespace entry_detail

template <std::invocable<Thread&> Body>
auto enter_vm(Thread& thread, Body&& body) {
  using Returned = std::invoke_result_t<Body, Thread&>;
  const RunningScope running(thread);
  if constexpr (std::is_void_v<Returned> || std::is_same_v<Returned, Result<void>> ||
                std::is_same_v<Returned, Thrown>) {
    const HandleScope scope(thread);
    static_cast<void>(body(thread));
  } else {
    const auto result = [&] {
      const HandleScope scope(thread);
      return entry_detail::escape(body(thread));
    }();
    return entry_detail::to_jni(thread, result);
  }
}

template <std::invocable<Thread&> Body>
auto enter_vm(JNIEnv* env, Body&& body) {
  return enter_vm(thread_of(env), body);
}

template <auto kBody, typename... Arguments>
auto enter_vm(JNIEnv* env, Arguments... arguments) {
  return enter_vm(
      env, [&](Thread& thread) { return entry_detail::convert_and_call(kBody, thread, arguments...); });
}

}  // namespace cortado
