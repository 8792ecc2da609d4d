// A native thread that is attached to the VM.
//
// A thread is either running, in Java code or in the VM, and then may touch the heap and must poll;
// or it is safe, in native code or blocked, and then a safepoint goes ahead without it.
#pragma once

#include <atomic>
#include <cstdint>

#include "object/ref.h"
#include "object/roots.h"
#include "runtime/threads/thread_context.h"
#include "support/result.h"

namespace cortado {

class Thread : public ThreadContext {
 public:
  // Null on a thread that is not attached.
  static Thread* current();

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

  // Waits here if a safepoint is wanted.
  void poll();
  void become_safe();
  void become_running();

  // Raises StackOverflowError if the native stack has reached its limit. For C++ that recurses.
  Result<void> check_stack();

  // Its handles, frames, locks, pending exception and java.lang.Thread.
  void visit_roots(RootVisitor& visitor);

  // One contiguous stack holds the VM's handles and JNI's local references.
  HeapRef* handle_base = nullptr;
  HeapRef* handle_top = nullptr;
  HeapRef* handle_limit = nullptr;

  const void* jni_functions = nullptr;  // The JNIEnv* of this thread is the address of this member.
  void* jni_state = nullptr;            // Belongs to jni/.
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
