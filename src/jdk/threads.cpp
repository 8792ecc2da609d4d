// java.lang.Thread.
#include <sched.h>

#include <span>

#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/monitors.h"
#include "runtime/threads/parking.h"
#include "runtime/threads/safepoint.h"
#include "runtime/throwables.h"
#include "runtime/traces/trace_elements.h"

namespace cortado {
namespace {

Ref<Object> current_thread(Thread& thread) { return decode(thread.java_thread); }

void yield(Thread& thread) {
  const SafeScope safe(thread);
  sched_yield();
}

Result<bool> holds_lock_on(Thread& thread, Handle<Object> object) {
  if (!object) return raise(thread, Throwable::kNullPointerException);
  return holds_lock(thread, object.get());
}

void interrupt_thread(Thread& /*thread*/, Handle<Object> target) { interrupt(target.get()); }

// Only Windows has an event to clear.
void clear_interrupt_event(Thread& /*thread*/) {}

void suspend(Thread& thread, Handle<Object> target) {
  {
    const StoppedWorld world(thread);
    if (Thread* alive = thread_of(target.get())) suspend_thread(world, *alive);
  }
  thread.poll();  // It may be the target itself.
}

void resume(Thread& /*thread*/, Handle<Object> target) {
  if (Thread* alive = thread_of(target.get())) resume_thread(*alive);
}

Result<void> stop(Thread& thread, Handle<Object> target, Handle<Object> throwable) {
  const Thread* alive = thread_of(target.get());
  if (alive == nullptr) return {};
  if (alive == &thread) return thread.rethrow(throwable.get());
  return raise(thread, Throwable::kUnsupportedOperationException, "a thread can stop only itself");
}

void set_native_name(Thread& thread, Handle<Object> target, Handle<String> name) {
  if (thread_of(target.get()) == &thread) name_native_thread(name.get());
}

std::span<const HeapRef> root_live_threads(Thread& thread) {
  const HeapRef* first = thread.handle_top;
  const StoppedWorld world(thread);
  world.for_each_thread([&](Thread& other) {
    if (other.java_thread != HeapRef::kNull) thread.root(current_thread(other));
  });
  return {first, thread.handle_top};
}

Result<Ref<ObjectArray>> all_threads(Thread& thread) {
  const std::span<const HeapRef> live = root_live_threads(thread);
  const auto count = static_cast<int32_t>(live.size());
  const Ref<ObjectArray> array = TRY(new_object_array(thread, *known::thread.if_loaded(), count));
  for (int32_t index = 0; index < count; ++index) array->store(index, decode(live[index]));
  return array;
}

}  // namespace

NativeTable thread_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<current_thread>("currentThread"),
      bind_native<yield>("yield"),
      bind_native<holds_lock_on>("holdsLock"),
      bind_native<interrupt_thread>("interrupt0"),
      bind_native<clear_interrupt_event>("clearInterruptEvent"),
  };
  return kTable;
}

JVM_EXPORT jobject JVM_CurrentThread(JNIEnv* env, jclass /*cls*/) { return enter_vm<current_thread>(env); }
JVM_EXPORT void JVM_StartThread(JNIEnv* env, jobject target) { enter_vm<start_java_thread>(env, target); }
JVM_EXPORT void JVM_Yield(JNIEnv* /*env*/, jclass /*cls*/) { sched_yield(); }
JVM_EXPORT void JVM_Interrupt(JNIEnv* env, jobject target) { enter_vm<interrupt_thread>(env, target); }
JVM_EXPORT void JVM_SuspendThread(JNIEnv* env, jobject target) { enter_vm<suspend>(env, target); }
JVM_EXPORT void JVM_ResumeThread(JNIEnv* env, jobject target) { enter_vm<resume>(env, target); }
JVM_EXPORT jobjectArray JVM_GetAllThreads(JNIEnv* env, jclass /*cls*/) { return enter_vm<all_threads>(env); }

JVM_EXPORT void JVM_Sleep(JNIEnv* env, jclass /*cls*/, jlong millis) {
  enter_vm(env, [&](Thread& thread) { return sleep(thread, millis); });
}

JVM_EXPORT void JVM_StopThread(JNIEnv* env, jobject target, jobject throwable) {
  enter_vm<stop>(env, target, throwable);
}

// Linux lets only privileged processes raise a priority, so, as in HotSpot, the field is all there is.
JVM_EXPORT void JVM_SetThreadPriority(JNIEnv* /*env*/, jobject /*target*/, jint /*priority*/) {}

JVM_EXPORT void JVM_SetNativeThreadName(JNIEnv* env, jobject target, jstring name) {
  enter_vm<set_native_name>(env, target, name);
}

JVM_EXPORT jboolean JVM_HoldsLock(JNIEnv* env, jclass /*cls*/, jobject object) {
  return static_cast<jboolean>(enter_vm<holds_lock_on>(env, object));
}

JVM_EXPORT jobjectArray JVM_DumpThreads(JNIEnv* env, jclass /*cls*/, jobjectArray targets) {
  return enter_vm<dump_stacks>(env, targets);
}

}  // namespace cortado
