// GarbageCollectorMXBean's account of single collections: the last one, and a notification of each.
#include <atomic>

#include "jdk/management/conversions.h"
#include "jdk/management/interface.h"
#include "jdk/management/memory_beans.h"
#include "jni/function_table.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/collection.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/reflection/boxing.h"
#include "runtime/threads/java_threads.h"

namespace cortado::management {
namespace {

// The library insists on at least one attribute of the collector's own.
constexpr CollectorAttribute kThreadCountAttribute{"GcThreadCount", 'I', "Number of GC threads"};
constexpr int32_t kCollectingThreads = 1;

constinit KnownClass usage_class{"java/lang/management/MemoryUsage"};
constinit KnownClass info_class{"com/sun/management/GcInfo"};
constinit KnownMethod new_info{
    info_class, "<init>",
    "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
    "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V"};
constinit KnownClass collector_class{"com/sun/management/internal/GarbageCollectorExtImpl"};
constinit KnownMethod get_builder{collector_class, "getGcInfoBuilder",
                                  "()Lcom/sun/management/internal/GcInfoBuilder;"};
constinit KnownMethod send_notification{
    collector_class, "createGCNotification",
    "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V"};

constinit std::atomic<bool> has_listeners[2];
constinit std::atomic<bool> has_notifier{false};
constinit uint64_t next_to_notify = 0;

Result<void> fill_usages(Thread& thread, Handle<ObjectArray> array, const PauseRecord::Usages& usages) {
  for (int32_t index = 0; const SpaceUsage& usage : usages) {
    const Ref<Object> element = TRY(new_memory_usage(thread, usage));
    array->store(index++, element.get());
  }
  return {};
}

Result<void> describe_last_collection(Thread& thread, Handle<Object> collector, CollectionRecord* record) {
  const std::optional<PauseRecord> pause = last_pause(collection_of(collector));
  record->number = 0;
  if (!pause) return {};
  TRY(fill_usages(thread, handle_of<ObjectArray>(record->usage_before), pause->before));
  TRY(fill_usages(thread, handle_of<ObjectArray>(record->usage_after), pause->after));
  record->number = static_cast<jlong>(pause->summary.count);
  record->start_millis = as_uptime_millis(pause->summary.start_nanos);
  record->end_millis = as_uptime_millis(pause->summary.end_nanos);
  record->attributes[0].i = kCollectingThreads;
  record->attribute_count = 1;
  return {};
}

jint get_collector_attributes(JNIEnv* /*env*/, jobject /*collector*/, CollectorAttribute* attributes,
                              jint count) {
  if (count == 0) return 0;
  attributes[0] = kThreadCountAttribute;
  return 1;
}

Result<Handle<ObjectArray>> new_usages(Thread& thread, const PauseRecord::Usages& usages) {
  Class* element = TRY(usage_class.load(thread));
  const Handle<ObjectArray> array = thread.root(TRY(new_object_array(thread, *element, kPools.size())));
  TRY(fill_usages(thread, array, usages));
  return array;
}

Result<Ref<Object>> new_gc_info(Thread& thread, Handle<Object> collector, const PauseRecord& pause) {
  const Handle<ObjectArray> before = TRY(new_usages(thread, pause.before));
  const Handle<ObjectArray> after = TRY(new_usages(thread, pause.after));
  const Handle<Object> builder = thread.root(TRY(get_builder.call(thread, {collector})).as_ref());
  const Handle<Object> thread_count = thread.root(TRY(box(thread, BasicType::kInt, kCollectingThreads)));
  const Handle<ObjectArray> attributes =
      thread.root(TRY(new_object_array(thread, *known::object.if_loaded(), 1)));
  attributes->store(0, thread_count.raw());
  const PauseSummary& summary = pause.summary;
  return new_info.construct(
      thread, {builder, static_cast<int64_t>(summary.count), as_uptime_millis(summary.start_nanos),
               as_uptime_millis(summary.end_nanos), before, after, attributes});
}

Result<void> notify(Thread& thread, const PauseRecord& pause) {
  const Collection collection = pause.summary.collection;
  if (!has_listeners[static_cast<size_t>(collection)]) return {};
  const HandleScope scope(thread);
  const Handle<Object> collector = TRY(bean_of(thread, collector_for(collection)));
  const Handle<Object> info = thread.root(TRY(new_gc_info(thread, collector, pause)));
  const char* event = collection == Collection::kYoung ? "end of minor GC" : "end of major GC";
  const Handle<String> name = thread.root(TRY(new_string(thread, name_of(collector_for(collection)))));
  const Handle<String> action = thread.root(TRY(new_string(thread, event)));
  const Handle<String> cause = thread.root(TRY(new_string(thread, pause.summary.cause)));
  const int64_t timestamp = start_time_millis() + as_uptime_millis(pause.summary.end_nanos);
  TRY(send_notification.call(thread, {collector, timestamp, name, action, cause, info}));
  return {};
}

// Listeners that fall behind by more pauses than are kept miss the oldest.
Result<void> notify_forever(Thread& thread) {
  while (true) {
    wait_for_collection(thread, [] { return pause_count() > next_to_notify; });
    const std::optional<PauseRecord> pause = recent_pause(next_to_notify++);
    if (pause && !notify(thread, *pause).ok()) thread.take_exception();
  }
}

Result<void> set_notifications(Thread& thread, Handle<Object> collector, jboolean is_on) {
  has_listeners[static_cast<size_t>(collection_of(collector))] = is_on != JNI_FALSE;
  if (has_notifier.exchange(true)) return {};
  next_to_notify = pause_count();
  return start_system_thread(thread, "Notification Thread", notify_forever);
}

}  // namespace

void add_collection_functions(Interface& table) {
  table.get_collector_attributes = get_collector_attributes;
  table.get_last_collection = jni_function<describe_last_collection>;
  table.set_collection_notifications = jni_function<set_notifications>;
}

}  // namespace cortado::management
