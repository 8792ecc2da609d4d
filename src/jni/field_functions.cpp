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
[[gnu::always_inline]] inline T& storage_of(Handle<Object> object, const Field& field) {
  return (field.flags.is_static() ? field.holder->mirror() : object.raw())->field<T>(field.offset);
}

template <typename T>
T get_field(Thread& /*thread*/, Handle<Object> object, Field& field) {
  return std::atomic_ref(storage_of<T>(object, field)).load();
}

// Native loops read fields often, and a primitive needs no handle scope.
template <typename T, typename Holder>
T read_primitive_field(JNIEnv* env, Holder holder, jfieldID field) {
  Thread& thread = thread_of(env);
  const RunningScope running(thread);
  return get_field<T>(thread, handle_of(holder), from_jni<Field&>(field));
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
#define ADD_ACCESSORS(Name, T, type)                              \
  table.Get##Name##Field = read_primitive_field<T, jobject>;      \
  table.GetStatic##Name##Field = read_primitive_field<T, jclass>; \
  table.Set##Name##Field = jni_function<set_field<T>>;            \
  table.SetStatic##Name##Field = jni_function<set_field<T>>;
  FOR_EACH_JNI_PRIMITIVE(ADD_ACCESSORS)
#undef ADD_ACCESSORS
  table.GetObjectField = jni_function<get_reference_field>;
  table.GetStaticObjectField = jni_function<get_reference_field>;
  table.SetObjectField = jni_function<set_reference_field>;
  table.SetStaticObjectField = jni_function<set_reference_field>;
}

}  // namespace cortado
