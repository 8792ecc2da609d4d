// The life of a java.lang.Thread, from its start or attachment to its exit.
#pragma once

#include <cstdint>

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Initialises ThreadGroup and Thread, and makes the groups `system` and `main` and the main thread.
Result<void> create_main_java_thread(Thread& thread);
Handle<Object> system_thread_group();
Handle<Object> main_thread_group();

// For a thread that JNI attaches. A null group is `main`, and a null name is left to the library.
Result<void> create_attached_java_thread(Thread& thread, Handle<Object> group, Handle<String> name,
                                         bool is_daemon);

// Thread.start.
Result<void> start_java_thread(Thread& thread, Handle<Object> java_thread);

// A start-up image holds threads that have not begun, and the main thread's object and its place among the
// hashes.
void defer_thread_starts();
void save_main_thread(const Thread& thread);
void resume_main_thread(Thread& thread);
Result<void> start_deferred_threads(Thread& thread);

// Starts a daemon in the system group that runs `body` in place of Thread.run.
using ThreadBody = Result<void> (*)(Thread& thread);
Result<void> start_system_thread(Thread& thread, const char* name, ThreadBody body);

// Dispatches a pending throwable as uncaught, runs Thread.exit, releases the monitors still held and
// wakes those that join. Does nothing for a thread without a java.lang.Thread. Detaching comes next.
void exit_java_thread(Thread& thread);

// Returns once no thread but the caller is alive and not a daemon.
void wait_for_non_daemon_threads(Thread& thread);

struct ThreadCounts {
  uint32_t live = 0;
  uint32_t daemons = 0;
  uint32_t peak = 0;
  uint64_t started = 0;
};
ThreadCounts java_thread_counts();
void reset_peak_thread_count();

// Null unless the thread is alive. Only while the world is stopped is it sure to stay that thread.
Thread* thread_of(Ref<Object> java_thread);

// Shows the calling thread under this name in ps, perf and debuggers.
void name_native_thread(Ref<String> name);

}  // namespace cortado
