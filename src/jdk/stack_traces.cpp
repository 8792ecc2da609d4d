// What the library reads from the stack: throwables' traces, StackWalker, callers and their domains.
#include "classfile/null_message.h"
#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/heap/strings.h"
#include "runtime/traces/access_control.h"
#include "runtime/traces/backtrace.h"
#include "runtime/traces/callers.h"
#include "runtime/traces/stack_walker.h"
#include "runtime/traces/trace_elements.h"
#include "support/flags.h"

namespace cortado {
namespace {

Result<Handle<Object>> fill_in(Thread& thread, Handle<Object> throwable, int32_t /*overload*/) {
  TRY(fill_in_stack_trace(thread, throwable));
  return throwable;
}

Result<Ref<String>> null_pointer_message(Thread& thread, Handle<Object> exception) {
  const std::optional<TraceFrame> origin = origin_of(exception.get());
  if (!origin || !flags().ShowCodeDetailsInExceptionMessages) return nullptr;
  const Method& method = origin->method();
  const std::optional<std::string> text =
      explain_null_pointer(*method.info, method.holder->file->pool, origin->bci);
  if (!text) return nullptr;
  return new_string(thread, *text);
}

}  // namespace

NativeTable throwable_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<fill_in>("fillInStackTrace")};
  return kTable;
}

NativeTable caller_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<caller_class>("getCallerClass")};
  return kTable;
}

JVM_EXPORT void JVM_FillInStackTrace(JNIEnv* env, jobject throwable) { enter_vm<fill_in>(env, throwable, 0); }

JVM_EXPORT jobject JVM_GetExtendedNPEMessage(JNIEnv* env, jobject exception) {
  return enter_vm<null_pointer_message>(env, exception);
}

JVM_EXPORT void JVM_InitStackTraceElementArray(JNIEnv* env, jobjectArray elements, jobject throwable) {
  enter_vm<describe_backtrace>(env, elements, throwable);
}

JVM_EXPORT void JVM_InitStackTraceElement(JNIEnv* env, jobject element, jobject frame_info) {
  enter_vm<describe_walked_frame>(env, element, frame_info);
}

JVM_EXPORT jobject JVM_CallStackWalk(JNIEnv* env, jobject walker, jlong mode, jint skipped, jint size,
                                     jint start, jobjectArray frames) {
  return enter_vm<call_stack_walk>(env, walker, skipped,
                                   FrameBatch{mode, size, start, handle_of<ObjectArray>(frames)});
}

JVM_EXPORT jint JVM_MoreStackWalk(JNIEnv* env, jobject /*walker*/, jlong mode, jlong anchor, jint size,
                                  jint start, jobjectArray frames) {
  return enter_vm<continue_stack_walk>(env, anchor,
                                       FrameBatch{mode, size, start, handle_of<ObjectArray>(frames)});
}

JVM_EXPORT jclass JVM_GetCallerClass(JNIEnv* env) { return enter_vm<caller_class>(env); }
JVM_EXPORT jobjectArray JVM_GetClassContext(JNIEnv* env) { return enter_vm<class_context>(env); }
JVM_EXPORT jobject JVM_LatestUserDefinedLoader(JNIEnv* env) {
  return enter_vm<latest_user_defined_loader>(env);
}

JVM_EXPORT jobject JVM_GetStackAccessControlContext(JNIEnv* env, jclass /*cls*/) {
  return enter_vm<stack_access_control_context>(env);
}

JVM_EXPORT jobject JVM_GetInheritedAccessControlContext(JNIEnv* env, jclass /*cls*/) {
  return enter_vm<inherited_access_control_context>(env);
}

}  // namespace cortado
