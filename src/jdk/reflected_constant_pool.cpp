// jdk.internal.reflect.ConstantPool, through which the library parses annotations.
//
// The pool that each entry point receives is the mirror of the class that owns it.

#include <initializer_list>

#include "jni/entry.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/loading.h"
#include "runtime/reflection/java_values.h"
#include "runtime/reflection/reflected_members.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownClass pool_class{"jdk/internal/reflect/ConstantPool"};
constinit KnownField<Object> pool_owner{pool_class, "constantPoolOop"};

enum class Loading : uint8_t { kAllowed, kForbidden };

constexpr std::initializer_list<CpTag> kMemberTags = {CpTag::kFieldref, CpTag::kMethodref,
                                                      CpTag::kInterfaceMethodref};

Result<Ref<Object>> reflect_pool(Thread& thread, Class& owner) {
  if (owner.file == nullptr) return Ref<Object>();
  Class* cls = TRY(pool_class.initialize(thread));
  const Ref<Object> pool = TRY(new_instance(thread, *cls));
  pool_owner.set(pool, owner.mirror());
  return pool;
}

Result<CpTag> tag_at(Thread& thread, Class& owner, int32_t index) {
  if (index < 0 || index >= owner.file->pool.size()) {
    return raise(thread, Throwable::kIllegalArgumentException, "Constant pool index out of bounds");
  }
  return owner.file->pool.tag(static_cast<CpIndex>(index));
}

Result<CpIndex> check_entry(Thread& thread, Class& owner, int32_t index,
                            std::initializer_list<CpTag> allowed) {
  const CpTag actual = TRY(tag_at(thread, owner, index));
  for (const CpTag tag : allowed) {
    if (tag == actual) return static_cast<CpIndex>(index);
  }
  return raise(thread, Throwable::kIllegalArgumentException, "Wrong type at constant pool index");
}

template <CpTag kTag, typename T, T (ConstantPool::*kRead)(CpIndex) const>
Result<T> number_at(Thread& thread, Class& owner, int32_t index) {
  return (owner.file->pool.*kRead)(TRY(check_entry(thread, owner, index, {kTag})));
}

template <CpTag kTag, Symbol (ConstantPool::*kRead)(CpIndex) const>
Result<Ref<String>> text_at(Thread& thread, Class& owner, int32_t index) {
  return intern_string(thread, (owner.file->pool.*kRead)(TRY(check_entry(thread, owner, index, {kTag}))));
}

Result<Class*> class_at(Thread& thread, Class& owner, int32_t index, Loading loading) {
  const CpIndex entry = TRY(check_entry(thread, owner, index, {CpTag::kClass}));
  if (loading == Loading::kAllowed) return resolve_class(thread, owner, entry);
  if (Class* resolved = resolved_class(owner, entry)) return resolved;
  return find_loaded_class(*owner.loader, owner.file->pool.class_name(entry));
}

Result<Ref<Object>> method_at(Thread& thread, Class& owner, int32_t index, Loading loading) {
  const MemberRef ref = owner.file->pool.member_ref(
      TRY(check_entry(thread, owner, index, {CpTag::kMethodref, CpTag::kInterfaceMethodref})));
  Class* cls = TRY(class_at(thread, owner, raw(ref.holder), loading));
  if (cls == nullptr) return Ref<Object>();
  Method* method = cls->is_interface() ? lookup_interface_method(*cls, ref.name, ref.descriptor)
                                       : lookup_method(*cls, ref.name, ref.descriptor);
  if (method == nullptr)
    return raise(thread, Throwable::kRuntimeException, "Unable to look up method in target class");
  return reflect_method(thread, *method);
}

Result<Ref<Object>> field_at(Thread& thread, Class& owner, int32_t index, Loading loading) {
  const MemberRef ref =
      owner.file->pool.member_ref(TRY(check_entry(thread, owner, index, {CpTag::kFieldref})));
  Class* cls = TRY(class_at(thread, owner, raw(ref.holder), loading));
  if (cls == nullptr) return Ref<Object>();
  Field* field = lookup_field(*cls, ref.name, ref.descriptor);
  if (field == nullptr)
    return raise(thread, Throwable::kRuntimeException, "Unable to look up field in target class");
  return reflect_field(thread, *field);
}

Result<Ref<ObjectArray>> new_string_array(Thread& thread, std::initializer_list<Symbol> texts) {
  return build_array(thread, known::string, texts.size(),
                     [&](size_t i) { return intern_string(thread, texts.begin()[i]); });
}

Result<Ref<ObjectArray>> member_info_at(Thread& thread, Class& owner, int32_t index) {
  const MemberRef ref = owner.file->pool.member_ref(TRY(check_entry(thread, owner, index, kMemberTags)));
  return new_string_array(thread, {owner.file->pool.class_name(ref.holder), ref.name, ref.descriptor});
}

Result<Ref<ObjectArray>> name_and_type_at(Thread& thread, Class& owner, int32_t index) {
  const NameAndType member =
      owner.file->pool.name_and_type(TRY(check_entry(thread, owner, index, {CpTag::kNameAndType})));
  return new_string_array(thread, {member.name, member.descriptor});
}

Result<int32_t> class_index_at(Thread& thread, Class& owner, int32_t index) {
  return raw(owner.file->pool.first_item(TRY(check_entry(thread, owner, index, kMemberTags))));
}

Result<int32_t> name_and_type_index_at(Thread& thread, Class& owner, int32_t index) {
  const bool is_call_site = TRY(tag_at(thread, owner, index)) == CpTag::kInvokeDynamic;
  if (!is_call_site) TRY(check_entry(thread, owner, index, kMemberTags));
  return raw(owner.file->pool.second_item(static_cast<CpIndex>(index)));
}

}  // namespace

JVM_EXPORT jobject JVM_GetClassConstantPool(JNIEnv* env, jclass cls) {
  return enter_vm<reflect_pool>(env, cls);
}

JVM_EXPORT jint JVM_ConstantPoolGetSize(JNIEnv* env, jobject /*self*/, jobject pool) {
  return enter_vm(env, [&](Thread&) { return class_of(pool).file->pool.size(); });
}

JVM_EXPORT jbyte JVM_ConstantPoolGetTagAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return static_cast<jbyte>(enter_vm<tag_at>(env, pool, index));
}

JVM_EXPORT jint JVM_ConstantPoolGetIntAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<number_at<CpTag::kInteger, int32_t, &ConstantPool::int_value>>(env, pool, index);
}

JVM_EXPORT jlong JVM_ConstantPoolGetLongAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<number_at<CpTag::kLong, int64_t, &ConstantPool::long_value>>(env, pool, index);
}

JVM_EXPORT jfloat JVM_ConstantPoolGetFloatAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<number_at<CpTag::kFloat, float, &ConstantPool::float_value>>(env, pool, index);
}

JVM_EXPORT jdouble JVM_ConstantPoolGetDoubleAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<number_at<CpTag::kDouble, double, &ConstantPool::double_value>>(env, pool, index);
}

JVM_EXPORT jstring JVM_ConstantPoolGetStringAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<text_at<CpTag::kString, &ConstantPool::string>>(env, pool, index);
}

JVM_EXPORT jstring JVM_ConstantPoolGetUTF8At(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<text_at<CpTag::kUtf8, &ConstantPool::utf8>>(env, pool, index);
}

JVM_EXPORT jclass JVM_ConstantPoolGetClassAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<class_at>(env, pool, index, Loading::kAllowed);
}

JVM_EXPORT jclass JVM_ConstantPoolGetClassAtIfLoaded(JNIEnv* env, jobject /*self*/, jobject pool,
                                                     jint index) {
  return enter_vm<class_at>(env, pool, index, Loading::kForbidden);
}

JVM_EXPORT jobject JVM_ConstantPoolGetMethodAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<method_at>(env, pool, index, Loading::kAllowed);
}

JVM_EXPORT jobject JVM_ConstantPoolGetMethodAtIfLoaded(JNIEnv* env, jobject /*self*/, jobject pool,
                                                       jint index) {
  return enter_vm<method_at>(env, pool, index, Loading::kForbidden);
}

JVM_EXPORT jobject JVM_ConstantPoolGetFieldAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<field_at>(env, pool, index, Loading::kAllowed);
}

JVM_EXPORT jobject JVM_ConstantPoolGetFieldAtIfLoaded(JNIEnv* env, jobject /*self*/, jobject pool,
                                                      jint index) {
  return enter_vm<field_at>(env, pool, index, Loading::kForbidden);
}

JVM_EXPORT jobjectArray JVM_ConstantPoolGetMemberRefInfoAt(JNIEnv* env, jobject /*self*/, jobject pool,
                                                           jint index) {
  return enter_vm<member_info_at>(env, pool, index);
}

JVM_EXPORT jobjectArray JVM_ConstantPoolGetNameAndTypeRefInfoAt(JNIEnv* env, jobject /*self*/, jobject pool,
                                                                jint index) {
  return enter_vm<name_and_type_at>(env, pool, index);
}

JVM_EXPORT jint JVM_ConstantPoolGetClassRefIndexAt(JNIEnv* env, jobject /*self*/, jobject pool, jint index) {
  return enter_vm<class_index_at>(env, pool, index);
}

JVM_EXPORT jint JVM_ConstantPoolGetNameAndTypeRefIndexAt(JNIEnv* env, jobject /*self*/, jobject pool,
                                                         jint index) {
  return enter_vm<name_and_type_index_at>(env, pool, index);
}

}  // namespace cortado
