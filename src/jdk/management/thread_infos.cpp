// ThreadMXBean's view of what threads are doing: ThreadInfo and deadlocks.
#include <vector>

#include "jdk/management/conversions.h"
#include "jdk/management/interface.h"
#include "jni/function_table.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/monitoring/deadlocks.h"
#include "runtime/traces/trace_elements.h"
#include "support/os.h"

namespace cortado::management {
namespace {

constexpr int32_t kSuspendedBit = 0x100000;
constexpr int32_t kInNativeBit = 0x400000;

constinit KnownClass info_class{"java/lang/management/ThreadInfo"};
constinit KnownMethod new_info{info_class, "<init>",
                               "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ"
                               "[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"};

int64_t millis_of(const Delays& delays) {
  return is_contention_timed ? delays.nanos(monotonic_nanos()) / kNanosPerMilli : kUnavailable;
}

Result<Ref<Object>> new_thread_info(Thread& thread, const ThreadSnapshot& snapshot) {
  const HandleScope scope(thread);
  const Handle<ObjectArray> trace = thread.root(TRY(new_stack_trace(thread, snapshot.frames)));
  const Handle<ObjectArray> synchronizers =
      thread.root(TRY(to_array(thread, known::object, snapshot.synchronizers)));

  const auto count = static_cast<int32_t>(snapshot.monitors.size());
  const Handle<ObjectArray> monitors =
      thread.root(TRY(new_object_array(thread, *known::object.if_loaded(), count)));
  const Handle<IntArray> depths =
      thread.root(TRY(new_primitive_array(thread, BasicType::kInt, count)).as<IntArray>());
  for (int32_t index = 0; const HeldMonitor& monitor : snapshot.monitors) {
    monitors->store(index, monitor.object.raw());
    depths->elements()[index++] = monitor.depth;
  }

  const int32_t state = static_cast<int32_t>(snapshot.status) | (snapshot.is_suspended ? kSuspendedBit : 0) |
                        (snapshot.is_in_native ? kInNativeBit : 0);
  const auto& [blocked, waited] = snapshot.contention;
  return new_info.construct(thread, {snapshot.java_thread, state, snapshot.blocker, snapshot.blocker_owner,
                                     blocked.count(), millis_of(blocked), waited.count(), millis_of(waited),
                                     trace, monitors, depths, synchronizers});
}

std::vector<ThreadId> to_ids(Handle<LongArray> numbers) {
  std::vector<ThreadId> ids;
  for (const int64_t number : numbers->elements()) ids.push_back(ThreadId{number});
  return ids;
}

size_t depth_limit(jint max_depth) { return max_depth < 0 ? SIZE_MAX : max_depth; }

// Leaves null for a thread that is not alive.
Result<void> fill_infos(Thread& thread, Handle<ObjectArray> infos, std::span<const ThreadId> ids,
                        std::span<const ThreadSnapshot> snapshots) {
  for (int32_t index = 0; const ThreadId id : ids) {
    const ThreadSnapshot* snapshot = find_snapshot(snapshots, id);
    const Ref<Object> info = snapshot != nullptr ? TRY(new_thread_info(thread, *snapshot)) : nullptr;
    infos->store(index++, info.get());
  }
  return {};
}

Result<jint> get_thread_info(Thread& thread, Handle<LongArray> numbers, jint max_depth,
                             Handle<ObjectArray> infos) {
  const std::vector<ThreadId> ids = to_ids(numbers);
  TRY(fill_infos(thread, infos, ids,
                 snapshot_threads(thread, {.ids = ids, .max_depth = depth_limit(max_depth)})));
  return JNI_OK;
}

// Without numbers, all threads.
Result<Handle<ObjectArray>> dump_threads(Thread& thread, Handle<LongArray> numbers, jboolean with_monitors,
                                         jboolean with_synchronizers, jint max_depth) {
  SnapshotRequest request{.max_depth = depth_limit(max_depth),
                          .with_monitors = with_monitors != JNI_FALSE,
                          .with_synchronizers = with_synchronizers != JNI_FALSE};
  std::vector<ThreadId> ids;
  if (numbers) request.ids = ids = to_ids(numbers);
  const std::vector<ThreadSnapshot> snapshots = snapshot_threads(thread, request);
  if (!numbers) {
    for (const ThreadSnapshot& snapshot : snapshots) ids.push_back(snapshot.id);
  }
  Class* cls = TRY(info_class.load(thread));
  const Handle<ObjectArray> infos =
      thread.root(TRY(new_object_array(thread, *cls, static_cast<int32_t>(ids.size()))));
  TRY(fill_infos(thread, infos, ids, snapshots));
  return infos;
}

// Null if there are none.
Result<Ref<ObjectArray>> deadlocked_threads(Thread& thread, jboolean only_monitors) {
  const LockKinds kinds =
      only_monitors != JNI_FALSE ? LockKinds::kMonitors : LockKinds::kMonitorsAndSynchronizers;
  const std::vector<ThreadSnapshot> snapshots = snapshot_threads(thread, {.max_depth = 0});
  std::vector<Handle<Object>> deadlocked;
  for (const Deadlock& deadlock : find_deadlocks(snapshots, kinds)) {
    for (const ThreadSnapshot* snapshot : deadlock) deadlocked.push_back(snapshot->java_thread);
  }
  if (deadlocked.empty()) return Ref<ObjectArray>();
  return to_array(thread, known::thread, deadlocked);
}

Result<Ref<ObjectArray>> monitor_deadlocked_threads(Thread& thread) {
  return deadlocked_threads(thread, JNI_TRUE);
}

}  // namespace

void add_thread_info_functions(Interface& table) {
  table.get_thread_info = jni_function<get_thread_info>;
  table.dump_threads = jni_function<dump_threads>;
  table.find_deadlocks = jni_function<deadlocked_threads>;
  table.find_monitor_deadlocks = jni_function<monitor_deadlocked_threads>;
}

}  // namespace cortado::management
