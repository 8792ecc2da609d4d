#include "jdk/management/conversions.h"

#include <chrono>

#include "runtime/heap/allocation.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado::management {

int64_t start_time_millis() {
  using std::chrono::milliseconds;
  using std::chrono::system_clock;
  // Fixed at the first call, so that it stays the same when the clock is set.
  static const int64_t start = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count() -
                               as_uptime_millis(monotonic_nanos());
  return start;
}

int64_t as_uptime_millis(int64_t nanos) { return (nanos - vm_start_nanos()) / kNanosPerMilli; }

Result<Ref<ObjectArray>> to_array(Thread& thread, KnownClass& element,
                                  std::span<const Handle<Object>> objects) {
  Class* cls = TRY(element.load(thread));
  const Ref<ObjectArray> array = TRY(new_object_array(thread, *cls, static_cast<int32_t>(objects.size())));
  for (int32_t index = 0; const Handle<Object> object : objects) array->store(index++, object.raw());
  return array;
}

}  // namespace cortado::management
