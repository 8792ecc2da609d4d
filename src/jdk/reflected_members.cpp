// The entry points that list, describe and call the members of a class.

#include "runtime/reflection/reflected_members.h"

#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/reflection/java_values.h"
#include "runtime/reflection/reflective_calls.h"

namespace cortado {

NativeTable method_accessor_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<invoke_reflected_method>("invoke0")};
  return kTable;
}

NativeTable constructor_accessor_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<invoke_reflected_constructor>("newInstance0")};
  return kTable;
}

JVM_EXPORT jobject JVM_InvokeMethod(JNIEnv* env, jobject method, jobject receiver, jobjectArray arguments) {
  return enter_vm<invoke_reflected_method>(env, method, receiver, arguments);
}

JVM_EXPORT jobject JVM_NewInstanceFromConstructor(JNIEnv* env, jobject constructor, jobjectArray arguments) {
  return enter_vm<invoke_reflected_constructor>(env, constructor, arguments);
}

JVM_EXPORT jobjectArray JVM_GetClassDeclaredMethods(JNIEnv* env, jclass cls, jboolean public_only) {
  return enter_vm<reflect_declared_methods>(env, cls, public_only);
}

JVM_EXPORT jobjectArray JVM_GetClassDeclaredConstructors(JNIEnv* env, jclass cls, jboolean public_only) {
  return enter_vm<reflect_declared_constructors>(env, cls, public_only);
}

JVM_EXPORT jobjectArray JVM_GetClassDeclaredFields(JNIEnv* env, jclass cls, jboolean public_only) {
  return enter_vm<reflect_declared_fields>(env, cls, public_only);
}

JVM_EXPORT jobjectArray JVM_GetRecordComponents(JNIEnv* env, jclass cls) {
  return enter_vm<reflect_record_components>(env, cls);
}

JVM_EXPORT jobjectArray JVM_GetMethodParameters(JNIEnv* env, jobject executable) {
  return enter_vm<reflect_parameters>(env, executable);
}

JVM_EXPORT jbyteArray JVM_GetMethodTypeAnnotations(JNIEnv* env, jobject executable) {
  return enter_vm(env, [&](Thread& thread) {
    return optional_bytes(thread, method_of_reflected(handle_of(executable).get()).info->annotations->type);
  });
}

JVM_EXPORT jbyteArray JVM_GetFieldTypeAnnotations(JNIEnv* env, jobject field) {
  return enter_vm(env, [&](Thread& thread) {
    return optional_bytes(thread, field_of_reflected(handle_of(field).get()).info->annotations->type);
  });
}

}  // namespace cortado
