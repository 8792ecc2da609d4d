// java.lang.reflect.Array.

#include <bit>
#include <vector>

#include "classfile/descriptor.h"
#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/heap/allocation.h"
#include "runtime/loading/loading.h"
#include "runtime/reflection/boxing.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

// libjava names a primitive type by newarray's operand.
BasicType type_of_code(int32_t code) {
  constexpr int32_t kBooleanCode = 4;
  return static_cast<BasicType>(code - kBooleanCode);
}

Result<BasicType> element_type(Thread& thread, Handle<Array> array) {
  if (!array) return raise(thread, Throwable::kNullPointerException);
  const Class& cls = *array->cls();
  if (!cls.is_array()) return raise(thread, Throwable::kIllegalArgumentException, "Argument is not an array");
  return cls.component->primitive_type;
}

Result<BasicType> primitive_element_type(Thread& thread, Handle<Array> array) {
  const BasicType type = TRY(element_type(thread, array));
  if (is_primitive(type)) return type;
  return raise(thread, Throwable::kIllegalArgumentException, "Argument is not an array of primitive type");
}

Result<void> check_index(Thread& thread, Handle<Array> array, int32_t index) {
  if (index < 0 || index >= array->length()) return raise(thread, Throwable::kArrayIndexOutOfBoundsException);
  return {};
}

std::byte* element_address(Handle<Array> array, BasicType type, int32_t index) {
  return array->data(type) + (static_cast<size_t>(index) * size_in_bytes(type));
}

Result<int32_t> get_length(Thread& thread, Handle<Array> array) {
  TRY(element_type(thread, array));
  return array->length();
}

Result<Ref<Object>> get_element(Thread& thread, Handle<Array> array, int32_t index) {
  const BasicType type = TRY(element_type(thread, array));
  TRY(check_index(thread, array, index));
  return box(thread, type, load_value(element_address(array, type, index), type));
}

Result<Value> get_primitive(Thread& thread, Handle<Array> array, int32_t index, BasicType wanted) {
  const BasicType type = TRY(primitive_element_type(thread, array));
  TRY(check_index(thread, array, index));
  return widen_argument(thread, Primitive{type, load_value(element_address(array, type, index), type)},
                        wanted);
}

Result<void> set_element(Thread& thread, Handle<Array> array, int32_t index, Handle<Object> element) {
  const BasicType type = TRY(element_type(thread, array));
  TRY(check_index(thread, array, index));
  if (!is_primitive(type) && element && !element->cls()->is_subtype_of(*array->cls()->component)) {
    return raise(thread, Throwable::kIllegalArgumentException, "array element type mismatch");
  }
  const Value value = is_primitive(type) ? TRY(unbox_argument(thread, element, type)) : element.compressed();
  store_value(element_address(array, type, index), type, value);
  return {};
}

Result<void> set_primitive(Thread& thread, Handle<Array> array, int32_t index, Primitive element) {
  const BasicType type = TRY(primitive_element_type(thread, array));
  TRY(check_index(thread, array, index));
  const Value value = TRY(widen_argument(thread, element, type));
  store_value(element_address(array, type, index), type, value);
  return {};
}

// Checks all that can be wrong with making an array of these lengths.
Result<Class*> array_class_for(Thread& thread, Class* element, std::span<const int32_t> lengths) {
  if (element == nullptr) return raise(thread, Throwable::kNullPointerException);
  for (const int32_t length : lengths) {
    if (length < 0) return raisef(thread, Throwable::kNegativeArraySizeException, "{}", length);
  }
  if (lengths.empty() || element->primitive_type == BasicType::kVoid ||
      array_dimensions(element->name.view()) + lengths.size() > kMaxArrayDimensions) {
    return raise(thread, Throwable::kIllegalArgumentException);
  }
  Class* cls = element;
  for (size_t i = 0; i < lengths.size(); ++i) cls = TRY(array_class_of(thread, *cls));
  return cls;
}

Result<Ref<Array>> make_array(Thread& thread, Class* element, int32_t length) {
  Class* cls = TRY(array_class_for(thread, element, {&length, 1}));
  return new_array(thread, *cls, length);
}

Result<Ref<Array>> make_multi_array(Thread& thread, Class* element, Handle<IntArray> dimensions) {
  if (!dimensions) return raise(thread, Throwable::kNullPointerException);
  const std::vector<int32_t> lengths(dimensions->elements().begin(), dimensions->elements().end());
  Class* cls = TRY(array_class_for(thread, element, lengths));
  return new_multi_array(thread, *cls, lengths);
}

}  // namespace

NativeTable reflected_array_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<get_length>("getLength"),
      bind_native<get_element>("get"),
      bind_native<set_element>("set"),
      bind_native<make_array>("newArray"),
  };
  return kTable;
}

JVM_EXPORT jint JVM_GetArrayLength(JNIEnv* env, jobject array) { return enter_vm<get_length>(env, array); }

JVM_EXPORT jobject JVM_GetArrayElement(JNIEnv* env, jobject array, jint index) {
  return enter_vm<get_element>(env, array, index);
}

JVM_EXPORT void JVM_SetArrayElement(JNIEnv* env, jobject array, jint index, jobject element) {
  enter_vm<set_element>(env, array, index, element);
}

// Every member of a jvalue starts at its lowest byte, as a Value does.
JVM_EXPORT jvalue JVM_GetPrimitiveArrayElement(JNIEnv* env, jobject array, jint index, jint type_code) {
  return std::bit_cast<jvalue>(enter_vm<get_primitive>(env, array, index, type_of_code(type_code)));
}

JVM_EXPORT void JVM_SetPrimitiveArrayElement(JNIEnv* env, jobject array, jint index, jvalue element,
                                             unsigned char type_code) {
  const BasicType type = type_of_code(type_code);
  enter_vm<set_primitive>(env, array, index, Primitive{type, load_value(&element, type)});
}

JVM_EXPORT jobject JVM_NewArray(JNIEnv* env, jclass element, jint length) {
  return enter_vm<make_array>(env, element, length);
}

JVM_EXPORT jobject JVM_NewMultiArray(JNIEnv* env, jclass element, jintArray dimensions) {
  return enter_vm<make_multi_array>(env, element, dimensions);
}

}  // namespace cortado
