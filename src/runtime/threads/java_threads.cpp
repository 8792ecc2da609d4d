#include "runtime/threads/java_threads.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/attachment.h"
#include "runtime/threads/lockstep.h"
#include "runtime/threads/monitors.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/thread_status.h"
#include "runtime/throwables.h"
#include "support/flags.h"
#include "support/host.h"
#include "support/image_memory.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int32_t kNormalPriority = 5;
constexpr size_t kMinStackSize = 64 * KiB;
constexpr size_t kMaxNativeNameLength = 15;

constinit KnownClass thread_group{"java/lang/ThreadGroup"};
constinit KnownMethod new_system_group{thread_group, "<init>", "()V"};
constinit KnownMethod new_child_group{thread_group, "<init>",
                                      "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
constinit KnownMethod add_to_group{thread_group, "add", "(Ljava/lang/Thread;)V"};

constinit KnownMethod new_named_thread{known::thread, "<init>",
                                       "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
constinit KnownMethod new_unnamed_thread{known::thread, "<init>",
                                         "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V"};
constinit KnownMethod run_method{known::thread, "run", "()V"};
constinit KnownMethod exit_method{known::thread, "exit", "()V"};
constinit KnownMethod dispatch_uncaught{known::thread, "dispatchUncaughtException",
                                        "(Ljava/lang/Throwable;)V"};
constinit KnownField<Thread*> eetop_field{known::thread, "eetop"};
constinit KnownField<int32_t> priority_field{known::thread, "priority"};
constinit KnownField<bool> daemon_field{known::thread, "daemon"};
constinit KnownField<int64_t> stack_size_field{known::thread, "stackSize"};
constinit KnownField<String> name_field{known::thread, "name"};

SAVED_IN_IMAGE Handle<Object> system_group;
SAVED_IN_IMAGE Handle<Object> main_group;

constinit bool defers_starts = false;
SAVED_IN_IMAGE Lasting<std::vector<Handle<Object>>> deferred_threads;
SAVED_IN_IMAGE Handle<Object> main_thread;
SAVED_IN_IMAGE uint32_t main_hash_state = 0;

constinit FutexLock counts_lock;
constinit ThreadCounts counts;
constinit std::atomic<uint32_t> non_daemons{0};

void count_start(bool is_daemon) {
  const FutexLock::Guard guard(counts_lock);
  ++counts.started;
  counts.peak = std::max(counts.peak, ++counts.live);
  if (!is_daemon) ++non_daemons;
}

void count_end(bool is_daemon) {
  const FutexLock::Guard guard(counts_lock);
  --counts.live;
  // The thread that waits for the others may be counted itself.
  if (!is_daemon && --non_daemons <= 1) futex_wake_all(non_daemons);
}

void pair(Thread& thread, Ref<Object> java_thread) {
  thread.java_thread = java_thread.compressed();
  eetop_field.set(java_thread, &thread);
}

void unpair(Thread& thread, ThreadStatus status) {
  set_status(thread, status);
  eetop_field.set(decode(thread.java_thread), nullptr);
  thread.java_thread = HeapRef::kNull;
}

// The constructor inherits from the current thread, which here is the one under construction.
Result<void> construct_own_java_thread(Thread& thread, Handle<Object> group, Handle<String> name) {
  Class* cls = TRY(known::thread.initialize(thread));
  const Handle<Object> self = thread.root(TRY(new_instance(thread, *cls)));
  priority_field.set(self.get(), kNormalPriority);
  pair(thread, self.get());
  KnownMethod& constructor = name ? new_named_thread : new_unnamed_thread;
  if (constructor.call(thread, {self, group, name}).ok()) return {};
  unpair(thread, ThreadStatus::kNew);
  return Thrown{};
}

void declare_alive(Thread& thread) {
  set_status(thread, ThreadStatus::kRunnable);
  count_start(daemon_field.get(decode(thread.java_thread)));
}

Result<void> call_run(Thread& thread) {
  TRY(run_method.call(thread, {Handle<Object>(&thread.java_thread)}));
  return {};
}

struct Launch {
  Thread& thread;
  ThreadBody body;
  std::atomic<uint32_t>* has_begun;  // Null if the parent does not wait.
};

void* run_native_thread(void* argument) {
  const Launch launch = *std::unique_ptr<Launch>(static_cast<Launch*>(argument));
  Thread& thread = launch.thread;
  adopt_current_thread(thread);
  name_native_thread(name_field.get(decode(thread.java_thread)));
  if (launch.has_begun != nullptr) {
    *launch.has_begun = 1;
    futex_wake(*launch.has_begun);
  }
  await_turn(thread, Patience::kUnlimited);
  (void)launch.body(thread);  // What it throws stays pending, for the exit to dispatch.
  exit_java_thread(thread);
  leave_lockstep(thread);
  detach_current_thread(thread);
  return nullptr;
}

size_t stack_size_for(Ref<Object> java_thread) {
  const int64_t requested = stack_size_field.get(java_thread);
  const size_t given = requested > 0 ? requested : flags().ThreadStackSize * KiB;
  const size_t for_java = given != 0 ? given : Flags().ThreadStackSize * KiB;
  return align_up(std::max(for_java, kMinStackSize) + kNativeStackZone, page_size());
}

bool create_native_thread(Launch launch, size_t stack_size) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, stack_size);
  auto* argument = new Launch(launch);
  pthread_t native{};
  const bool is_created = pthread_create(&native, &attributes, run_native_thread, argument) == 0;
  pthread_attr_destroy(&attributes);
  if (!is_created) delete argument;
  return is_created;
}

Thread* list_child(Thread& parent) {
  lock_safely(parent, thread_list_lock());
  Thread* child = add_listed_thread();
  thread_list_lock().unlock();
  return child;
}

void abandon_child(Thread& parent, Thread& child) {
  count_end(daemon_field.get(decode(child.java_thread)));
  unpair(child, ThreadStatus::kNew);
  leave_lockstep(child);
  lock_safely(parent, thread_list_lock());
  remove_listed_thread(child);
  thread_list_lock().unlock();
}

Result<void> start(Thread& thread, Handle<Object> java_thread, ThreadBody body) {
  if (thread_of(java_thread.get()) != nullptr) return raise(thread, Throwable::kIllegalThreadStateException);
  if (Thread* child = list_child(thread)) {
    pair(*child, java_thread.get());
    declare_alive(*child);
    enlist_if_reference_thread(thread, *child);
    const size_t stack_size = stack_size_for(java_thread.get());
    // Programs count on threads beginning in the order of their starts, as they nearly always do under
    // HotSpot. Daemons are not awaited, which keeps the wait out of the boot.
    const bool waits = !daemon_field.get(java_thread.get());
    std::atomic<uint32_t> has_begun{0};
    thread.become_safe();
    const bool is_created = create_native_thread({*child, body, waits ? &has_begun : nullptr}, stack_size);
    while (is_created && waits && has_begun == 0) futex_wait(has_begun, 0);
    thread.become_running();
    if (is_created) return {};
    abandon_child(thread, *child);
  }
  return raise_out_of_memory(
      thread, "unable to create native thread: possibly out of memory or process/resource limits reached");
}

void dispatch_pending_throwable(Thread& thread, Handle<Object> self) {
  const Handle<Object> throwable = thread.root(thread.take_exception());
  if (dispatch_uncaught.call(thread, {self, throwable}).ok()) return;
  print_message(stderr,
                fmt::format("\nException: {} thrown from the UncaughtExceptionHandler in thread \"{}\"\n",
                            external_name(*thread.take_exception()->cls()),
                            to_modified_utf8(name_field.get(self.get()))));
}

}  // namespace

Result<void> create_main_java_thread(Thread& thread) {
  const HandleScope scope(thread);
  system_group = new_lasting_handle(TRY(new_system_group.construct(thread)));
  const Handle<String> name = thread.root(TRY(new_string(thread, "main")));
  main_group = new_lasting_handle(TRY(new_child_group.construct(thread, {nullptr, system_group, name})));
  // System.initPhase1 adds this thread to its group.
  TRY(construct_own_java_thread(thread, main_group, name));
  if (defers_starts) main_thread = new_lasting_handle(decode(thread.java_thread));
  declare_alive(thread);
  return {};
}

Handle<Object> system_thread_group() { return system_group; }
Handle<Object> main_thread_group() { return main_group; }

Result<void> create_attached_java_thread(Thread& thread, Handle<Object> group, Handle<String> name,
                                         bool is_daemon) {
  const HandleScope scope(thread);
  if (!group) group = main_group;
  TRY(construct_own_java_thread(thread, group, name));
  const Handle<Object> self(&thread.java_thread);
  daemon_field.set(self.get(), is_daemon);
  if (!add_to_group.call(thread, {group, self}).ok()) {
    unpair(thread, ThreadStatus::kNew);
    return Thrown{};
  }
  declare_alive(thread);
  return {};
}

Result<void> start_java_thread(Thread& thread, Handle<Object> java_thread) {
  if (!defers_starts) return start(thread, java_thread, call_run);
  deferred_threads->push_back(new_lasting_handle(java_thread.get()));
  return {};
}

void defer_thread_starts() { defers_starts = true; }

void save_main_thread(const Thread& thread) { main_hash_state = thread.hash_state; }

void resume_main_thread(Thread& thread) {
  thread.hash_state = main_hash_state;
  pair(thread, main_thread.get());
  declare_alive(thread);
}

Result<void> start_deferred_threads(Thread& thread) {
  for (const Handle<Object> java_thread : *deferred_threads) TRY(start_java_thread(thread, java_thread));
  return {};
}

Result<void> start_system_thread(Thread& thread, const char* name, ThreadBody body) {
  const HandleScope scope(thread);
  const Handle<String> java_name = thread.root(TRY(new_string(thread, name)));
  const Handle<Object> java_thread =
      thread.root(TRY(new_named_thread.construct(thread, {system_group, java_name})));
  daemon_field.set(java_thread.get(), true);
  TRY(add_to_group.call(thread, {system_group, java_thread}));
  return start(thread, java_thread, body);
}

void exit_java_thread(Thread& thread) {
  if (thread.java_thread == HeapRef::kNull) return;
  const HandleScope scope(thread);
  const Handle<Object> self = thread.root(decode(thread.java_thread));
  if (thread.has_exception()) dispatch_pending_throwable(thread, self);
  if (!exit_method.call(thread, {self}).ok()) thread.take_exception();
  release_all_monitors(thread);

  // Thread.join waits on this monitor for eetop to be cleared.
  monitor_enter(thread, self);
  const bool is_daemon = daemon_field.get(self.get());
  unpair(thread, ThreadStatus::kTerminated);
  count_end(is_daemon);
  CHECK(monitor_notify_all(thread, self).ok() && monitor_exit(thread, self).ok());
}

void wait_for_non_daemon_threads(Thread& thread) {
  const bool is_counted =
      thread.java_thread != HeapRef::kNull && !daemon_field.get(decode(thread.java_thread));
  const SafeScope safe(thread);
  for (uint32_t left = non_daemons; left > (is_counted ? 1 : 0); left = non_daemons)
    futex_wait(non_daemons, left);
}

ThreadCounts java_thread_counts() {
  const FutexLock::Guard guard(counts_lock);
  ThreadCounts snapshot = counts;
  snapshot.daemons = counts.live - non_daemons;
  return snapshot;
}

void reset_peak_thread_count() {
  const FutexLock::Guard guard(counts_lock);
  counts.peak = counts.live;
}

Thread* thread_of(Ref<Object> java_thread) { return java_thread ? eetop_field.get(java_thread) : nullptr; }

void name_native_thread(Ref<String> name) {
  // The first thread's name is the process's.
  if (gettid() == getpid()) return;
  pthread_setname_np(pthread_self(), to_modified_utf8(name).substr(0, kMaxNativeNameLength).c_str());
}

}  // namespace cortado
