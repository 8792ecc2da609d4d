// What the JDK's libverify asks about the class file of an old class that it verifies.
//
// It has checked the tag of a pool entry before it asks for the entry's contents.
#include <algorithm>

#include "jni/entry.h"
#include "runtime/linking/access.h"
#include "runtime/loading/class_linkage.h"
#include "support/symbols.h"

namespace cortado {
namespace {

// Metadata never moves, so only reading the mirror needs the thread to be running.
const Class& class_in(JNIEnv* env, jclass mirror) {
  const RunningScope running(thread_of(env));
  return class_of(mirror);
}

const ClassFile& file_in(JNIEnv* env, jclass mirror) { return *class_in(env, mirror).file; }

const MethodInfo& method_in(JNIEnv* env, jclass mirror, jint index) {
  return file_in(env, mirror).methods[index];
}

const Code& code_in(JNIEnv* env, jclass mirror, jint index) {
  static constexpr Code kNoCode;
  const Code* code = method_in(env, mirror, index).code;
  return code != nullptr ? *code : kNoCode;
}

MemberRef member_in(JNIEnv* env, jclass mirror, jint index) {
  return file_in(env, mirror).pool.member_ref(static_cast<CpIndex>(index));
}

const char* holder_name_in(JNIEnv* env, jclass mirror, jint index) {
  return file_in(env, mirror).pool.class_name(member_in(env, mirror, index).holder).c_str();
}

// -1 unless the class declares the member.
template <typename Member>
jint modifiers_of(const MemberIndex<Member>& declared, const MemberRef& ref) {
  const Member* member = declared.find(ref.name, ref.descriptor);
  return member != nullptr ? member->flags.bits : -1;
}

}  // namespace

struct ExceptionTableEntry {
  jint start;
  jint end;
  jint handler;
  jint catch_type;
};

JVM_EXPORT const char* JVM_GetClassNameUTF(JNIEnv* env, jclass mirror) {
  const Class& cls = class_in(env, mirror);
  return cls.is_hidden ? cls.file->name.c_str() : cls.name.c_str();
}

// Every text that these functions return is a symbol.
JVM_EXPORT void JVM_ReleaseUTF(const char* /*text*/) {}

JVM_EXPORT jboolean JVM_IsSameClassPackage(JNIEnv* env, jclass one, jclass other) {
  return same_runtime_package(class_in(env, one), class_in(env, other));
}

JVM_EXPORT jint JVM_GetClassCPEntriesCount(JNIEnv* env, jclass cls) { return file_in(env, cls).pool.size(); }

JVM_EXPORT void JVM_GetClassCPTypes(JNIEnv* env, jclass cls, CpTag* tags) {
  const ConstantPool& pool = file_in(env, cls).pool;
  for (uint16_t i = 0; i < pool.size(); ++i) tags[i] = pool.tag(CpIndex{i});
}

JVM_EXPORT const char* JVM_GetCPClassNameUTF(JNIEnv* env, jclass cls, jint index) {
  return file_in(env, cls).pool.class_name(static_cast<CpIndex>(index)).c_str();
}

JVM_EXPORT const char* JVM_GetCPFieldClassNameUTF(JNIEnv* env, jclass cls, jint index) {
  return holder_name_in(env, cls, index);
}

JVM_EXPORT const char* JVM_GetCPFieldSignatureUTF(JNIEnv* env, jclass cls, jint index) {
  return member_in(env, cls, index).descriptor.c_str();
}

JVM_EXPORT jint JVM_GetCPFieldModifiers(JNIEnv* env, jclass cls, jint index, jclass holder) {
  return modifiers_of(class_in(env, holder).linkage->fields, member_in(env, cls, index));
}

JVM_EXPORT const char* JVM_GetCPMethodClassNameUTF(JNIEnv* env, jclass cls, jint index) {
  return holder_name_in(env, cls, index);
}

JVM_EXPORT const char* JVM_GetCPMethodNameUTF(JNIEnv* env, jclass cls, jint index) {
  return member_in(env, cls, index).name.c_str();
}

JVM_EXPORT const char* JVM_GetCPMethodSignatureUTF(JNIEnv* env, jclass cls, jint index) {
  return member_in(env, cls, index).descriptor.c_str();
}

JVM_EXPORT jint JVM_GetCPMethodModifiers(JNIEnv* env, jclass cls, jint index, jclass holder) {
  return modifiers_of(class_in(env, holder).linkage->methods, member_in(env, cls, index));
}

JVM_EXPORT jint JVM_GetClassFieldsCount(JNIEnv* env, jclass cls) {
  return static_cast<jint>(file_in(env, cls).fields.size());
}

JVM_EXPORT jint JVM_GetFieldIxModifiers(JNIEnv* env, jclass cls, jint index) {
  return file_in(env, cls).fields[index].flags.bits;
}

JVM_EXPORT jint JVM_GetClassMethodsCount(JNIEnv* env, jclass cls) {
  return static_cast<jint>(file_in(env, cls).methods.size());
}

JVM_EXPORT const char* JVM_GetMethodIxNameUTF(JNIEnv* env, jclass cls, jint index) {
  return method_in(env, cls, index).name.c_str();
}

JVM_EXPORT const char* JVM_GetMethodIxSignatureUTF(JNIEnv* env, jclass cls, jint index) {
  return method_in(env, cls, index).descriptor.c_str();
}

JVM_EXPORT jint JVM_GetMethodIxModifiers(JNIEnv* env, jclass cls, jint index) {
  return method_in(env, cls, index).flags.bits;
}

JVM_EXPORT jint JVM_GetMethodIxArgsSize(JNIEnv* env, jclass cls, jint index) {
  return method_in(env, cls, index).argument_slots;
}

JVM_EXPORT jboolean JVM_IsConstructorIx(JNIEnv* env, jclass cls, jint index) {
  return method_in(env, cls, index).name == sym::init;
}

// This VM adds no methods to a class.
JVM_EXPORT jboolean JVM_IsVMGeneratedMethodIx(JNIEnv* /*env*/, jclass /*cls*/, jint /*index*/) {
  return JNI_FALSE;
}

JVM_EXPORT jint JVM_GetMethodIxExceptionsCount(JNIEnv* env, jclass cls, jint index) {
  return static_cast<jint>(method_in(env, cls, index).exceptions.size());
}

JVM_EXPORT void JVM_GetMethodIxExceptionIndexes(JNIEnv* env, jclass cls, jint index, CpIndex* exceptions) {
  std::ranges::copy(method_in(env, cls, index).exceptions, exceptions);
}

JVM_EXPORT jint JVM_GetMethodIxLocalsCount(JNIEnv* env, jclass cls, jint index) {
  return code_in(env, cls, index).max_locals;
}

JVM_EXPORT jint JVM_GetMethodIxMaxStack(JNIEnv* env, jclass cls, jint index) {
  return code_in(env, cls, index).max_stack;
}

JVM_EXPORT jint JVM_GetMethodIxByteCodeLength(JNIEnv* env, jclass cls, jint index) {
  return static_cast<jint>(code_in(env, cls, index).bytes.size());
}

JVM_EXPORT void JVM_GetMethodIxByteCode(JNIEnv* env, jclass cls, jint index, uint8_t* bytes) {
  std::ranges::copy(code_in(env, cls, index).bytes, bytes);
}

JVM_EXPORT jint JVM_GetMethodIxExceptionTableLength(JNIEnv* env, jclass cls, jint index) {
  return static_cast<jint>(code_in(env, cls, index).handlers.size());
}

JVM_EXPORT void JVM_GetMethodIxExceptionTableEntry(JNIEnv* env, jclass cls, jint index, jint position,
                                                   ExceptionTableEntry* entry) {
  const ExceptionHandler& handler = code_in(env, cls, index).handlers[position];
  *entry = {raw(handler.start), raw(handler.end), raw(handler.handler), raw(handler.catch_type)};
}

}  // namespace cortado
