// The numbers and switches that the beans read by their codes.
#include <unistd.h>

#include "jdk/management/conversions.h"
#include "jdk/management/interface.h"
#include "jdk/management/memory_beans.h"
#include "jni/function_table.h"
#include "runtime/execution/engines.h"
#include "runtime/heap/allocation.h"
#include "runtime/loading/loading.h"
#include "runtime/monitoring/thread_usage.h"
#include "runtime/threads/java_threads.h"
#include "runtime/threads/safepoint.h"
#include "runtime/unloading/unloading.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado::management {
namespace {

// Both cost nothing until they are read, so only the library heeds these.
constinit std::atomic<bool> reports_cpu_time{true};
constinit std::atomic<bool> reports_allocated_bytes{true};

CollectorTotals totals_of(Handle<Object> collector) { return heap().totals(collection_of(collector)); }

jlong read_counter(Thread& /*thread*/, Handle<Object> collector, Counter counter) {
  switch (counter) {
    case Counter::kLoadedClasses: return static_cast<jlong>(loaded_class_count());
    case Counter::kUnloadedClasses: return static_cast<jlong>(unloaded_class_count());
    case Counter::kStartedThreads: return static_cast<jlong>(java_thread_counts().started);
    case Counter::kLiveThreads: return java_thread_counts().live;
    case Counter::kPeakThreads: return java_thread_counts().peak;
    case Counter::kDaemonThreads: return java_thread_counts().daemons;
    case Counter::kInternalThreads: return 0;  // Java threads compile and collect.
    case Counter::kStartTime: return start_time_millis();
    case Counter::kUptime: return as_uptime_millis(monotonic_nanos());
    case Counter::kCompilationTime: return total_compilation_nanos / kNanosPerMilli;
    case Counter::kCollectionTime: return static_cast<jlong>(totals_of(collector).nanos / kNanosPerMilli);
    case Counter::kCollections: return static_cast<jlong>(totals_of(collector).count);
    case Counter::kCollectorAttributes: return 1;
    case Counter::kFlags: return flag_count();
    case Counter::kProcessId: return getpid();
    case Counter::kPhysicalMemory: return static_cast<jlong>(physical_memory());
  }
  return kUnavailable;
}

bool read_switch(Switch which) {
  switch (which) {
    case Switch::kVerboseGc: return is_logged_to_stdout(LogTag::kGc);
    case Switch::kVerboseClass: return is_logged_to_stdout(LogTag::kClassLoad);
    case Switch::kContentionTimes: return is_contention_timed;
    case Switch::kCpuTime: return reports_cpu_time;
    case Switch::kAllocatedBytes: return reports_allocated_bytes;
  }
  return false;
}

jboolean set_switch(JNIEnv* /*env*/, Switch which, jboolean value) {
  const bool was_on = read_switch(which);
  const bool is_on = value != JNI_FALSE;
  switch (which) {
    case Switch::kVerboseGc: log_to_stdout(LogTag::kGc, is_on); break;
    case Switch::kVerboseClass:
      log_to_stdout(LogTag::kClassLoad, is_on);
      log_to_stdout(LogTag::kClassUnload, is_on);
      break;
    case Switch::kContentionTimes: is_contention_timed = is_on; break;
    case Switch::kCpuTime: reports_cpu_time = is_on; break;
    case Switch::kAllocatedBytes: reports_allocated_bytes = is_on; break;
  }
  return static_cast<jboolean>(was_on);
}

// Without an id, for all threads.
void reset_contention_times(Thread& thread, ThreadId id) {
  const StoppedWorld world(thread);
  world.for_each_thread([&](Thread& each) {
    if (id != ThreadId::kNone && id != id_of(decode(each.java_thread))) return;
    each.contention.blocked.forget_time();
    each.contention.waited.forget_time();
  });
}

jboolean reset_statistic(Thread& thread, jvalue subject, Statistic statistic) {
  switch (statistic) {
    case Statistic::kPeakThreads: reset_peak_thread_count(); return JNI_TRUE;
    case Statistic::kContentionTimes: reset_contention_times(thread, ThreadId{subject.j}); return JNI_TRUE;
    case Statistic::kPeakPoolUsage: reset_peak_usage(pool_of(handle_of(subject.l))); return JNI_TRUE;
  }
  return JNI_FALSE;
}

}  // namespace

void add_counter_functions(Interface& table) {
  table.get_counter = jni_function<read_counter>;
  table.get_switch = [](JNIEnv*, Switch which) { return static_cast<jboolean>(read_switch(which)); };
  table.set_switch = set_switch;
  table.reset_statistic = jni_function<reset_statistic>;
}

}  // namespace cortado::management
