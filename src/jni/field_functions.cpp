// JNI's access to fields.
#include <atomic>

#include "jni/function_table.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/loading.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

template <bool kIsStatic>
Result<Field*> find_field(Thread& thread, Class& cls, const char* name, const char* descriptor) {
  TRY(initialize(thread, cls));
  SymbolOwner symbols;
  Field* field = lookup_field(cls, symbols.intern(name), symbols.intern(descriptor));
  if (field == nullptr || field->flags.is_static() != kIsStatic) {
    return raisef(thread, Throwable::kNoSuchFieldError, "{}.{} {}", external_name(cls), name, descriptor);
  }
  return field;
}

// A static field lies in the mirror of its holder, of which native code may name a subclass.
template <typename T>
T& storage_of(Handle<Object> object, const Field& field) {
  return (field.flags.is_static() ? field.holder->mirror() : object.raw())->field<T>(field.offset);
}

template <typename T>
T get_field(Thread& /*thread*/, Handle<Object> object, Field& field) {
  return std::atomic_ref(storage_of<T>(object, field)).load();
}

template <typename T>
void set_field(Thread& /*thread*/, Handle<Object> object, Field& field, T value) {
  if constexpr (std::is_same_v<T, jboolean>) value &= 1;  // As putfield does.
  std::atomic_ref(storage_of<T>(object, field)).store(value, std::memory_order_release);
  if (field.flags.is_volatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
}

Ref<Object> get_reference_field(Thread& thread, Handle<Object> object, Field& field) {
  return decode(get_field<HeapRef>(thread, object, field));
}

void set_reference_field(Thread& thread, Handle<Object> object, Field& field, Handle<Object> value) {
  set_field(thread, object, field, value.compressed());
  dirty_card(&storage_of<HeapRef>(object, field));
}

}  // namespace

void add_field_functions(FunctionTable& table) {
  table.GetFieldID = jni_function<find_field<false>>;
  table.GetStaticFieldID = jni_function<find_field<true>>;
#define ADD_ACCESSORS(Name, getter, setter)            \
  table.Get##Name##Field = jni_function<getter>;       \
  table.GetStatic##Name##Field = jni_function<getter>; \
  table.Set##Name##Field = jni_function<setter>;       \
  table.SetStatic##Name##Field = jni_function<setter>;
#define ADD_PRIMITIVE_ACCESSORS(Name, T, type) ADD_ACCESSORS(Name, get_field<T>, set_field<T>)
  FOR_EACH_JNI_PRIMITIVE(ADD_PRIMITIVE_ACCESSORS)
  ADD_ACCESSORS(Object, get_reference_field, set_reference_field)
#undef ADD_PRIMITIVE_ACCESSORS
#undef ADD_ACCESSORS
}

}  // namespace cortado
