// Blocking that an interrupt ends: park and sleep.
#pragma once

#include <cstdint>

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Unsafe.park: `time` is a deadline in milliseconds since the epoch if absolute, else nanoseconds
// to wait, with zero for no limit.
void park(Thread& thread, bool is_absolute, int64_t time);
// Does nothing for null or a thread that is not alive.
void unpark(Ref<Object> java_thread);

Result<void> sleep(Thread& thread, int64_t millis);

// Wakes the thread from park, sleep and wait. The library has set its interrupt flag already.
void interrupt(Ref<Object> java_thread);

}  // namespace cortado
