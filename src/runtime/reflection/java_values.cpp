#include "runtime/reflection/java_values.h"

#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/threads/thread.h"

namespace cortado {

Result<Ref<ObjectArray>> build_array(Thread& thread, KnownClass& element, size_t length,
                                     FunctionRef<Result<Ref<Object>>(size_t)> make_element) {
  HandleScope scope(thread);
  Class* element_class = TRY(element.load(thread));
  const Handle<ObjectArray> array =
      scope.root(TRY(new_object_array(thread, *element_class, static_cast<int32_t>(length))));
  for (size_t i = 0; i < length; ++i) {
    const HandleScope element_scope(thread);
    const Ref<Object> made = TRY(make_element(i));
    array->store(static_cast<int32_t>(i), made.get());
  }
  return array.get();
}

Result<Ref<ObjectArray>> new_class_array(Thread& thread, std::span<Class* const> classes) {
  return build_array(thread, known::class_, classes.size(),
                     [&](size_t i) { return Ref<Object>(classes[i]->mirror()); });
}

Result<Ref<String>> optional_string(Thread& thread, Symbol text) {
  if (!text) return Ref<String>();
  return intern_string(thread, text);
}

Result<Ref<ByteArray>> optional_bytes(Thread& thread, Bytes attribute) {
  if (attribute.empty()) return Ref<ByteArray>();
  return new_byte_array(thread, attribute);
}

}  // namespace cortado
