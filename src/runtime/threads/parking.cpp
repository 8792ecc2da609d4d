#include "runtime/threads/parking.h"

#include <sched.h>

#include <chrono>

#include "runtime/threads/java_threads.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_status.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

int64_t millis_since_epoch() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

Deadline park_deadline(bool is_absolute, int64_t time) {
  if (is_absolute) return deadline_after_millis(time - millis_since_epoch());
  return time == 0 ? Deadline::kNever : deadline_after_nanos(time);
}

// Returns false once the time is up.
bool doze(Thread& thread, Deadline deadline) {
  const SafeScope safe(thread);
  return thread.wake_permit.take(deadline);
}

}  // namespace

void park(Thread& thread, bool is_absolute, int64_t time) {
  if (thread.park_permit.try_take() || is_interrupted(thread)) return;
  if (time < 0 || (is_absolute && time == 0)) return;
  const StatusScope status(thread, time == 0 ? ThreadStatus::kParked : ThreadStatus::kParkedTimed);
  const SafeScope safe(thread);
  thread.park_permit.take(park_deadline(is_absolute, time));
}

void unpark(Ref<Object> java_thread) {
  if (Thread* target = thread_of(java_thread)) target->park_permit.give();
}

Result<void> sleep(Thread& thread, int64_t millis) {
  if (millis < 0) return raise(thread, Throwable::kIllegalArgumentException, "timeout value is negative");
  if (millis == 0) {
    const SafeScope safe(thread);
    sched_yield();
  } else {
    const StatusScope status(thread, ThreadStatus::kSleeping);
    const Deadline deadline = deadline_after_millis(millis);
    while (!is_interrupted(thread) && doze(thread, deadline)) {
    }
  }
  if (take_interrupt(thread)) return raise(thread, Throwable::kInterruptedException, "sleep interrupted");
  return {};
}

void interrupt(Ref<Object> java_thread) {
  Thread* target = thread_of(java_thread);
  if (target == nullptr) return;
  target->wake_permit.give();
  target->park_permit.give();
}

}  // namespace cortado
