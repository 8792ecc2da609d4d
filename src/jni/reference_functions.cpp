// JNI's local, global and weak references.
#include "jni/function_table.h"
#include "jni/local_frame.h"
#include "runtime/heap/global_handles.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

Result<void> require_room(Thread& thread, jint capacity) {
  if (capacity >= 0 && LocalFrame::has_room(thread, capacity)) return {};
  return raisef(thread, Throwable::kOutOfMemoryError, "No room for {} JNI local references", capacity);
}

jint ensure_local_capacity(Thread& thread, jint capacity) {
  return status_of(require_room(thread, capacity));
}

jint push_local_frame(Thread& thread, jint capacity) {
  if (!require_room(thread, capacity).ok()) return JNI_ERR;
  LocalFrame::push(thread);
  return JNI_OK;
}

// These two lower the top of the handle stack, which enter_vm() would put back.
jobject pop_local_frame(JNIEnv* env, jobject result) {
  Thread& thread = thread_of(env);
  const RunningScope running(thread);
  const Ref<Object> survivor = handle_of(result).get();
  LocalFrame::pop(thread);
  return new_local_reference(thread, survivor);
}

void delete_local(JNIEnv* env, jobject reference) {
  Thread& thread = thread_of(env);
  const RunningScope running(thread);
  LocalFrame::remove(thread, reference);
}

Handle<Object> new_local(Thread& /*thread*/, Handle<Object> object) { return object; }

template <Strength kStrength>
jobject new_global(Thread& /*thread*/, Handle<Object> object) {
  return object ? jobject_of(new_global_handle(object.get(), kStrength)) : nullptr;
}

template <Strength kStrength>
void delete_global(Thread& /*thread*/, Handle<Object> handle) {
  if (handle.cell() != nullptr) delete_global_handle(handle, kStrength);
}

bool is_same_object(Thread& /*thread*/, Handle<Object> one, Handle<Object> other) {
  return one.get() == other.get();
}

jobjectRefType reference_type(Thread& thread, Handle<Object> handle) {
  const HeapRef* cell = handle.cell();
  if (cell == nullptr) return JNIInvalidRefType;
  if (cell >= thread.handle_base && cell < thread.handle_top) return JNILocalRefType;
  if (is_global_handle(cell, Strength::kStrong)) return JNIGlobalRefType;
  return is_global_handle(cell, Strength::kWeak) ? JNIWeakGlobalRefType : JNIInvalidRefType;
}

}  // namespace

void add_reference_functions(FunctionTable& table) {
  table.EnsureLocalCapacity = jni_function<ensure_local_capacity>;
  table.PushLocalFrame = jni_function<push_local_frame>;
  table.PopLocalFrame = pop_local_frame;
  table.NewLocalRef = jni_function<new_local>;
  table.DeleteLocalRef = delete_local;
  table.NewGlobalRef = jni_function<new_global<Strength::kStrong>>;
  table.DeleteGlobalRef = jni_function<delete_global<Strength::kStrong>>;
  table.NewWeakGlobalRef = jni_function<new_global<Strength::kWeak>>;
  table.DeleteWeakGlobalRef = jni_function<delete_global<Strength::kWeak>>;
  table.IsSameObject = jni_function<is_same_object>;
  table.GetObjectRefType = jni_function<reference_type>;
}

}  // namespace cortado
