// java.lang.Object, identity hashes and String.intern.
#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/threads/monitors.h"

namespace cortado {
namespace {

int32_t hash_or_zero(Thread& thread, Ref<Object> object) {
  return object ? identity_hash(thread, object) : 0;
}

Ref<String> intern(Thread& /*thread*/, Ref<String> string) {
  return string ? intern_string(string) : nullptr;
}

}  // namespace

NativeTable object_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<identity_hash>("hashCode"),
      bind_native<clone_object>("clone"),
      bind_native<monitor_wait>("wait"),
      bind_native<monitor_notify>("notify"),
      bind_native<monitor_notify_all>("notifyAll"),
  };
  return kTable;
}

NativeTable string_pool_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<intern>("intern")};
  return kTable;
}

JVM_EXPORT jint JVM_IHashCode(JNIEnv* env, jobject object) {
  return enter_vm(env, [&](Thread& thread) { return hash_or_zero(thread, handle_of(object).get()); });
}

JVM_EXPORT jstring JVM_InternString(JNIEnv* env, jstring string) {
  return enter_vm(env, [&](Thread& thread) { return intern(thread, handle_of<String>(string).get()); });
}

}  // namespace cortado
