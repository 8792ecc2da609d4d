// A native thread that is attached to the VM.
//
// A thread is either running, in Java code or in the VM, and then may touch the heap and must poll;
// or it is safe, in native code or blocked, and then a safepoint goes ahead without it.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "object/ref.h"
#include "object/roots.h"
#include "runtime/threads/contention.h"
#include "runtime/threads/permit.h"
#include "runtime/threads/thread_context.h"
#include "support/asymmetric_fence.h"
#include "support/result.h"

namespace cortado {

class Monitor;

class Thread : public ThreadContext {
 public:
  // Null on a thread that is not attached.
  static Thread* current() { return current_; }
  static void set_current(Thread* thread) { current_ = thread; }

  // Lives until the innermost HandleScope ends.
  template <typename T>
  Handle<T> root(Ref<T> object) {
    *handle_top = object.compressed();
    return Handle<T>(handle_top++);
  }
  template <typename T>
  Handle<T> root(T* object) {
    return root(Ref<T>(object));
  }

  bool has_exception() const { return pending_exception != HeapRef::kNull; }
  Thrown rethrow(Ref<Object> throwable) {
    pending_exception = throwable.compressed();
    return {};
  }
  Ref<Object> take_exception() {
    Object* throwable = decode(pending_exception);
    pending_exception = HeapRef::kNull;
    return throwable;
  }

  // Waits here if a safepoint is wanted or the thread is suspended.
  void poll() {
    if (is_poll_requested()) answer_poll();
  }
  void become_safe() {
    // Without a fence this can miss a request that is just being made, so its maker also looks by itself.
    is_running.store(0, std::memory_order_release);
    if (is_poll_requested()) announce_safe();
  }
  void become_running() {
    // A requester sets poll_limit and then reads is_running, so one of the two sees the other.
    is_running.store(1, std::memory_order_relaxed);
    light_fence();
    if (is_poll_requested()) wait_out_safepoint();
  }
  bool is_poll_requested() const { return poll_limit.load() == kPollRequested; }
  void request_poll() { poll_limit.store(kPollRequested); }

  // Raises StackOverflowError if the native stack has reached its limit. For C++ that recurses.
  Result<void> check_stack() {
    if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit) return overflow_stack();
    return {};
  }

  // Its handles, frames, locks, pending exception and java.lang.Thread.
  void visit_roots(RootVisitor& visitor);

  // One contiguous stack holds the VM's handles and JNI's local references.
  HeapRef* handle_base = nullptr;
  HeapRef* handle_top = nullptr;
  HeapRef* handle_limit = nullptr;

  const void* jni_functions = nullptr;  // The JNIEnv* of this thread is the address of this member.
  void* jni_state = nullptr;            // Belongs to jni/.

  // The rest belongs to runtime/.
  std::atomic<uint32_t> is_running{0};
  std::atomic<uint32_t> is_suspended{0};
  uint32_t id = 0;                  // Names the owner of a monitor. Never zero.
  uint32_t list_index = 0;          // In the list of attached threads.
  uint32_t critical_depth = 0;      // JNI critical sections.
  uint32_t hash_state = 0;          // For identity hashes.
  uint32_t owned_monitors = 0;      // Inflated ones.
  Permit park_permit;               // LockSupport's.
  Permit wake_permit;               // For sleep and wait, which must not use up the other.
  Monitor* last_monitor = nullptr;  // Spares a lookup when the same object is locked again.
  void* own_guard_page = nullptr;   // Set if the stack came without one.

  // For monitoring.
  std::atomic<int32_t> native_id{0};   // The kernel's; zero until the thread runs.
  Monitor* awaited_monitor = nullptr;  // Valid while the status says blocked or in Object.wait.
  std::span<std::byte> stack;          // Empty until the thread runs.
  Contention contention;

 private:
  [[gnu::cold]] Thrown overflow_stack();
  [[gnu::cold]] void answer_poll();
  [[gnu::cold]] void wait_out_safepoint();
  [[gnu::cold]] void announce_safe();

  static inline constinit thread_local Thread* current_ = nullptr;
};

class HandleScope {
 public:
  explicit HandleScope(Thread& thread) : thread_(thread), saved_top_(thread.handle_top) {}
  ~HandleScope() { thread_.handle_top = saved_top_; }
  HandleScope(const HandleScope&) = delete;
  HandleScope& operator=(const HandleScope&) = delete;

  template <typename T>
  auto root(T object) {
    return thread_.root(object);
  }

 private:
  Thread& thread_;
  HeapRef* saved_top_;
};

// Around native code and anything that blocks. The heap must not be touched inside.
class SafeScope {
 public:
  explicit SafeScope(Thread& thread) : thread_(thread) { thread.become_safe(); }
  ~SafeScope() { thread_.become_running(); }
  SafeScope(const SafeScope&) = delete;
  SafeScope& operator=(const SafeScope&) = delete;

 private:
  Thread& thread_;
};

// Around a call from native code back into the VM.
class RunningScope {
 public:
  explicit RunningScope(Thread& thread) : thread_(thread) { thread.become_running(); }
  ~RunningScope() { thread_.become_safe(); }
  RunningScope(const RunningScope&) = delete;
  RunningScope& operator=(const RunningScope&) = delete;

 private:
  Thread& thread_;
};

}  // namespace cortado
