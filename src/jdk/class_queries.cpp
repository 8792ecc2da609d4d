// What java.lang.Class asks about a class as a whole. Its members are in reflected_members.cpp.
//
// The frequent queries are also in native tables, which spare them the way through libjava.

#include <vector>

#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/linking/access.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/reflection/class_relations.h"
#include "runtime/reflection/java_values.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownField<String> cached_name{known::class_, "name"};

bool is_instance(Thread& /*thread*/, Class* cls, Ref<Object> object) {
  return object && object->cls()->is_subtype_of(*cls);
}

Result<bool> is_assignable_from(Thread& thread, Class* cls, Class* other) {
  if (other == nullptr) return raise(thread, Throwable::kNullPointerException);
  return cls->is_primitive() || other->is_primitive() ? cls == other : other->is_subtype_of(*cls);
}

bool is_interface(Thread& /*thread*/, Class* cls) { return cls->is_interface(); }
bool is_array(Thread& /*thread*/, Class* cls) { return cls->is_array(); }
bool is_primitive_class(Thread& /*thread*/, Class* cls) { return cls->is_primitive(); }
bool is_hidden(Thread& /*thread*/, Class* cls) { return cls->is_hidden; }
Class* superclass(Thread& /*thread*/, Class* cls) { return cls->is_interface() ? nullptr : cls->super; }
int32_t modifiers(Thread& /*thread*/, Class* cls) { return source_modifiers(*cls); }

int32_t access_flags(Thread& /*thread*/, Class* cls) {
  return cls->file != nullptr ? cls->flags.bits : source_modifiers(*cls);
}

Result<Ref<String>> init_class_name(Thread& thread, Class* cls) {
  const Ref<String> name = intern_string(TRY(new_string(thread, external_name(*cls))));
  cached_name.set(cls->mirror(), name);
  return name;
}

Result<Ref<ObjectArray>> interfaces(Thread& thread, Class* cls) {
  return new_class_array(thread, cls->interfaces);
}

template <Result<std::vector<Class*>> (*kList)(Thread&, Class&)>
Result<Ref<ObjectArray>> as_class_array(Thread& thread, Class& cls) {
  const std::vector<Class*> classes = TRY(kList(thread, cls));
  return new_class_array(thread, classes);
}

Result<Ref<ObjectArray>> permitted_subclasses_if_sealed(Thread& thread, Class& cls) {
  if (cls.file == nullptr || !cls.file->is_sealed()) return Ref<ObjectArray>();
  return as_class_array<permitted_subclasses>(thread, cls);
}

// The enclosing class, then the name and the descriptor of the method, if there is one.
Result<Ref<ObjectArray>> enclosing_method_info(Thread& thread, Class& cls) {
  if (cls.file == nullptr || cls.file->enclosing_method.holder == kNoCpIndex) return Ref<ObjectArray>();
  const EnclosingMethod enclosing = cls.file->enclosing_method;
  const Class* holder = TRY(resolve_class(thread, cls, enclosing.holder));
  const NameAndType method =
      enclosing.method != kNoCpIndex ? cls.file->pool.name_and_type(enclosing.method) : NameAndType{};
  return build_array(thread, known::object, 3, [&](size_t i) -> Result<Ref<Object>> {
    if (i == 0) return holder->mirror();
    return optional_string(thread, i == 1 ? method.name : method.descriptor);
  });
}

Result<Ref<String>> generic_signature(Thread& thread, Class& cls) {
  return optional_string(thread,
                         cls.file != nullptr ? cls.file->optional_utf8(cls.file->signature) : Symbol());
}

template <Bytes Annotations::* kAttribute>
Result<Ref<ByteArray>> annotation_bytes(Thread& thread, Class& cls) {
  return optional_bytes(thread, cls.file != nullptr ? (*cls.file->annotations).*kAttribute : Bytes());
}

Result<Ref<Object>> copy_of_signers(Thread& thread, Class& cls) {
  const Handle<ObjectArray> signers = thread.root(signers_of(cls));
  if (!signers) return Ref<Object>();
  return clone_object(thread, signers);
}

}  // namespace

NativeTable class_query_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<is_instance>("isInstance"),         bind_native<is_assignable_from>("isAssignableFrom"),
      bind_native<is_interface>("isInterface"),       bind_native<is_array>("isArray"),
      bind_native<is_primitive_class>("isPrimitive"), bind_native<is_hidden>("isHidden"),
      bind_native<superclass>("getSuperclass"),       bind_native<modifiers>("getModifiers"),
  };
  return kTable;
}

NativeTable class_access_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<access_flags>("getClassAccessFlags")};
  return kTable;
}

JVM_EXPORT jboolean JVM_IsInterface(JNIEnv* env, jclass cls) { return enter_vm<is_interface>(env, cls); }
JVM_EXPORT jboolean JVM_IsArrayClass(JNIEnv* env, jclass cls) { return enter_vm<is_array>(env, cls); }
JVM_EXPORT jboolean JVM_IsPrimitiveClass(JNIEnv* env, jclass cls) {
  return enter_vm<is_primitive_class>(env, cls);
}
JVM_EXPORT jboolean JVM_IsHiddenClass(JNIEnv* env, jclass cls) { return enter_vm<is_hidden>(env, cls); }
JVM_EXPORT jint JVM_GetClassModifiers(JNIEnv* env, jclass cls) { return enter_vm<modifiers>(env, cls); }
JVM_EXPORT jint JVM_GetClassAccessFlags(JNIEnv* env, jclass cls) { return enter_vm<access_flags>(env, cls); }
JVM_EXPORT jstring JVM_InitClassName(JNIEnv* env, jclass cls) { return enter_vm<init_class_name>(env, cls); }

JVM_EXPORT jboolean JVM_IsRecord(JNIEnv* env, jclass cls) {
  return enter_vm(env, [&](Thread&) { return is_record(class_of(cls)); });
}

JVM_EXPORT jobjectArray JVM_GetClassInterfaces(JNIEnv* env, jclass cls) {
  return enter_vm<interfaces>(env, cls);
}

JVM_EXPORT jstring JVM_GetSimpleBinaryName(JNIEnv* env, jclass cls) {
  return enter_vm(env,
                  [&](Thread& thread) { return optional_string(thread, nested_simple_name(class_of(cls))); });
}

JVM_EXPORT jclass JVM_GetDeclaringClass(JNIEnv* env, jclass cls) {
  return enter_vm<declaring_class>(env, cls);
}

JVM_EXPORT jobjectArray JVM_GetDeclaredClasses(JNIEnv* env, jclass cls) {
  return enter_vm<as_class_array<member_classes>>(env, cls);
}

JVM_EXPORT jobjectArray JVM_GetEnclosingMethodInfo(JNIEnv* env, jclass cls) {
  return enter_vm<enclosing_method_info>(env, cls);
}

JVM_EXPORT jclass JVM_GetNestHost(JNIEnv* env, jclass cls) { return enter_vm<nest_host>(env, cls); }

JVM_EXPORT jobjectArray JVM_GetNestMembers(JNIEnv* env, jclass cls) {
  return enter_vm<as_class_array<nest_members>>(env, cls);
}

JVM_EXPORT jboolean JVM_AreNestMates(JNIEnv* env, jclass one, jclass other) {
  return enter_vm<are_nestmates>(env, one, other);
}

JVM_EXPORT jobjectArray JVM_GetPermittedSubclasses(JNIEnv* env, jclass cls) {
  return enter_vm<permitted_subclasses_if_sealed>(env, cls);
}

JVM_EXPORT jstring JVM_GetClassSignature(JNIEnv* env, jclass cls) {
  return enter_vm<generic_signature>(env, cls);
}

JVM_EXPORT jbyteArray JVM_GetClassAnnotations(JNIEnv* env, jclass cls) {
  return enter_vm<annotation_bytes<&Annotations::declared>>(env, cls);
}

JVM_EXPORT jbyteArray JVM_GetClassTypeAnnotations(JNIEnv* env, jclass cls) {
  return enter_vm<annotation_bytes<&Annotations::type>>(env, cls);
}

JVM_EXPORT jobject JVM_GetProtectionDomain(JNIEnv* env, jclass cls) {
  return enter_vm(env, [&](Thread&) { return protection_domain_of(class_of(cls)); });
}

JVM_EXPORT jobjectArray JVM_GetClassSigners(JNIEnv* env, jclass cls) {
  return enter_vm<copy_of_signers>(env, cls);
}

JVM_EXPORT void JVM_SetClassSigners(JNIEnv* env, jclass cls, jobjectArray signers) {
  enter_vm(env, [&](Thread&) {
    if (class_of(cls).file != nullptr) set_signers(class_of(cls), handle_of<ObjectArray>(signers).get());
  });
}

}  // namespace cortado
