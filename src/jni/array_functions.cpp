// JNI's access to arrays.
#include <algorithm>
#include <cstdlib>

#include "jni/function_table.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/collection.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

jsize array_length(Thread& /*thread*/, Handle<Array> array) { return array->length(); }

Result<Ref<ObjectArray>> new_filled_array(Thread& thread, jsize length, Class& element,
                                          Handle<Object> initial) {
  TRY(initialize(thread, element));
  const Ref<ObjectArray> array = TRY(new_object_array(thread, element, length));
  if (initial) {
    std::fill_n(array->slots(), length, initial.compressed());
    dirty_cards(array->slots(), length);
  }
  return array;
}

Result<void> check_index(Thread& thread, Handle<Array> array, jsize index) {
  if (index >= 0 && index < array->length()) return {};
  return raise_index_out_of_bounds(thread, index, array->length());
}

Result<Ref<Object>> get_element(Thread& thread, Handle<ObjectArray> array, jsize index) {
  TRY(check_index(thread, array, index));
  return array->at(index);
}

Result<void> set_element(Thread& thread, Handle<ObjectArray> array, jsize index, Handle<Object> value) {
  TRY(check_index(thread, array, index));
  if (value && !value->cls()->is_subtype_of(*array->cls()->component)) {
    return raisef(thread, Throwable::kArrayStoreException, "type mismatch: can not store {} to {}[{}]",
                  external_name(*value->cls()), external_name(*array->cls()->component), index);
  }
  array->store(index, value.raw());
  return {};
}

Result<void> check_region(Thread& thread, Handle<Array> array, jsize start, jsize length) {
  constexpr Throwable kKind = Throwable::kArrayIndexOutOfBoundsException;
  if (length < 0) return raisef(thread, kKind, "Length {} is negative", length);
  if (start >= 0 && start <= array->length() - length) return {};
  return raisef(thread, kKind, "Array region {}..{} out of bounds for length {}", start,
                int64_t{start} + length, array->length());
}

template <typename T, BasicType kType>
struct PrimitiveFunctions {
  using Typed = Handle<PrimitiveArray<T, kType>>;

  static Result<Ref<Array>> make(Thread& thread, jsize length) {
    return new_primitive_array(thread, kType, length);
  }

  // A copy, because native code may keep the elements for as long as it likes.
  static T* get_elements(Thread& /*thread*/, Typed array, jboolean* is_copy) {
    const std::span<T> elements = array->elements();
    auto* copy = static_cast<T*>(std::malloc(std::max(elements.size_bytes(), sizeof(T))));
    if (copy == nullptr) return nullptr;
    std::ranges::copy(elements, copy);
    if (is_copy != nullptr) *is_copy = JNI_TRUE;
    return copy;
  }

  static void release_elements(Thread& /*thread*/, Typed array, T* copy, jint mode) {
    if (mode != JNI_ABORT) std::copy_n(copy, array->length(), array->elements().data());
    if (mode != JNI_COMMIT) std::free(copy);
  }

  static Result<void> get_region(Thread& thread, Typed array, jsize start, jsize length, T* out) {
    TRY(check_region(thread, array, start, length));
    std::copy_n(array->elements().data() + start, length, out);
    return {};
  }

  static Result<void> set_region(Thread& thread, Typed array, jsize start, jsize length, const T* values) {
    TRY(check_region(thread, array, start, length));
    std::copy_n(values, length, array->elements().data() + start);
    return {};
  }
};

void* get_critical(Thread& thread, Handle<Array> array, jboolean* is_copy) {
  enter_critical_section(thread);
  if (is_copy != nullptr) *is_copy = JNI_FALSE;
  return array->data(array->cls()->component->primitive_type);
}

void release_critical(Thread& thread, Handle<Array> /*array*/, void* /*elements*/, jint /*mode*/) {
  leave_critical_section(thread);
}

}  // namespace

void add_array_functions(FunctionTable& table) {
  table.GetArrayLength = jni_function<array_length>;
  table.NewObjectArray = jni_function<new_filled_array>;
  table.GetObjectArrayElement = jni_function<get_element>;
  table.SetObjectArrayElement = jni_function<set_element>;
  table.GetPrimitiveArrayCritical = jni_function<get_critical>;
  table.ReleasePrimitiveArrayCritical = jni_function<release_critical>;
#define ADD_PRIMITIVE_FUNCTIONS(Name, T, type)                                                      \
  table.New##Name##Array = jni_function<PrimitiveFunctions<T, type>::make>;                         \
  table.Get##Name##ArrayElements = jni_function<PrimitiveFunctions<T, type>::get_elements>;         \
  table.Release##Name##ArrayElements = jni_function<PrimitiveFunctions<T, type>::release_elements>; \
  table.Get##Name##ArrayRegion = jni_function<PrimitiveFunctions<T, type>::get_region>;             \
  table.Set##Name##ArrayRegion = jni_function<PrimitiveFunctions<T, type>::set_region>;
  FOR_EACH_JNI_PRIMITIVE(ADD_PRIMITIVE_FUNCTIONS)
#undef ADD_PRIMITIVE_FUNCTIONS
}

}  // namespace cortado
