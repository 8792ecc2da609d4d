// ThreadMXBean's account of what threads have used: processor time and heap.
#include "runtime/monitoring/thread_usage.h"

#include "jdk/management/interface.h"
#include "jni/function_table.h"
#include "runtime/threads/safepoint.h"

namespace cortado::management {
namespace {

constexpr jlong kCallingThread = 0;

jlong cpu_time(Thread& thread, jlong id, jboolean with_system_time) {
  const CpuTime kind = with_system_time != JNI_FALSE ? CpuTime::kUserAndSystem : CpuTime::kUser;
  if (id == kCallingThread) return cpu_nanos_of(thread, kind);
  return cpu_nanos_of(thread, ThreadId{id}, kind).value_or(kUnavailable);
}

void cpu_time_of_each(Thread& thread, Handle<LongArray> ids, Handle<LongArray> times,
                      jboolean with_system_time) {
  for (int32_t index = 0; index < ids->length(); ++index) {
    const jlong time = cpu_time(thread, ids->elements()[index], with_system_time);
    times->elements()[index] = time;
  }
}

// A thread's buffer is consistent only to itself, or while it is stopped.
jlong bytes_allocated_by(const StoppedWorld& /*world*/, jlong id) {
  const Thread* target = find_thread(ThreadId{id});
  return target != nullptr ? static_cast<jlong>(target->tlab.allocated_bytes()) : kUnavailable;
}

jlong allocated_bytes(Thread& thread, jlong id) {
  if (id == kCallingThread) return static_cast<jlong>(thread.tlab.allocated_bytes());
  return bytes_allocated_by(StoppedWorld(thread), id);
}

void allocated_bytes_of_each(Thread& thread, Handle<LongArray> ids, Handle<LongArray> sizes) {
  const StoppedWorld world(thread);
  for (int32_t index = 0; const jlong id : ids->elements())
    sizes->elements()[index++] = bytes_allocated_by(world, id);
}

jlong total_allocated_bytes(Thread& thread) { return static_cast<jlong>(bytes_allocated_by_all(thread)); }

}  // namespace

void add_thread_usage_functions(Interface& table) {
  table.get_cpu_time = jni_function<cpu_time>;
  table.get_cpu_time_of_each = jni_function<cpu_time_of_each>;
  table.get_allocated_bytes = jni_function<allocated_bytes>;
  table.get_allocated_bytes_of_each = jni_function<allocated_bytes_of_each>;
  table.get_total_allocated_bytes = jni_function<total_allocated_bytes>;
  // The VM has no threads but Java threads.
  table.get_internal_thread_times = [](JNIEnv*, jobjectArray, jlongArray) { return 0; };
}

}  // namespace cortado::management
