// The table behind a JNIEnv. Each topic's file fills in its own slots.
#pragma once

#include <jni.h>

#include "jni/entry.h"

namespace cortado {

using FunctionTable = JNINativeInterface_;

// Every thread needs this before it runs native code.
void give_function_table(Thread& thread);

void add_array_functions(FunctionTable& table);
void add_buffer_functions(FunctionTable& table);
void add_call_functions(FunctionTable& table);
void add_class_functions(FunctionTable& table);
void add_exception_functions(FunctionTable& table);
void add_field_functions(FunctionTable& table);
void add_object_functions(FunctionTable& table);
void add_reference_functions(FunctionTable& table);
void add_string_functions(FunctionTable& table);

template <auto kBody>
struct JniFunction {
  template <typename R, typename... Arguments>
  using Pointer = R (*)(JNIEnv*, Arguments...);

  template <typename R, typename... Arguments>
  operator Pointer<R, Arguments...>() const {
    return [](JNIEnv* env, Arguments... arguments) -> R { return enter_vm<kBody>(env, arguments...); };
  }
};

// `table.FindClass = jni_function<find_class>` takes the C signature from the slot that it fills.
template <auto kBody>
inline constexpr JniFunction<kBody> jni_function;

inline jint status_of(Result<void> result) { return result.ok() ? JNI_OK : JNI_ERR; }

}  // namespace cortado

// JNI spells a type into the names of its functions, which only a macro can do.
#define FOR_EACH_JNI_PRIMITIVE(ACTION)           \
  ACTION(Boolean, jboolean, BasicType::kBoolean) \
  ACTION(Byte, jbyte, BasicType::kByte)          \
  ACTION(Char, jchar, BasicType::kChar)          \
  ACTION(Short, jshort, BasicType::kShort)       \
  ACTION(Int, jint, BasicType::kInt)             \
  ACTION(Long, jlong, BasicType::kLong)          \
  ACTION(Float, jfloat, BasicType::kFloat)       \
  ACTION(Double, jdouble, BasicType::kDouble)
