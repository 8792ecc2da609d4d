// Java monitors: thin locks in the header and the lock stack, inflated on contention or wait.
#pragma once

#include <cstdint>

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

void monitor_enter(Thread& thread, Handle<Object> object);
Result<void> monitor_exit(Thread& thread, Handle<Object> object);
bool holds_lock(Thread& thread, Ref<Object> object);
// Zero milliseconds mean no timeout.
Result<void> monitor_wait(Thread& thread, Handle<Object> object, int64_t millis);
Result<void> monitor_notify(Thread& thread, Handle<Object> object);
Result<void> monitor_notify_all(Thread& thread, Handle<Object> object);
// For a thread that ends with locks that JNI or unbalanced bytecode took.
void release_all_monitors(Thread& thread);

// Never collects.
int32_t identity_hash(Thread& thread, Ref<Object> object);

}  // namespace cortado
