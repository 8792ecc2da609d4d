#include "runtime/threads/thread_status.h"

#include <atomic>

#include "runtime/known.h"
#include "runtime/threads/thread.h"
#include "support/os.h"

namespace cortado {
namespace {

constinit KnownField<ThreadStatus> status_field{known::thread, "threadStatus"};
constinit KnownField<bool> interrupted_field{known::thread, "interrupted"};

std::atomic_ref<bool> interrupt_flag(Thread& thread) {
  return std::atomic_ref(decode(thread.java_thread)->field<bool>(interrupted_field.offset()));
}

}  // namespace

ThreadStatus status_of(const Thread& thread) {
  return thread.java_thread != HeapRef::kNull ? status_field.get(decode(thread.java_thread))
                                              : ThreadStatus::kNew;
}

void set_status(Thread& thread, ThreadStatus status) {
  thread.contention.note(status, is_contention_timed.load(std::memory_order_relaxed) ? monotonic_nanos() : 0);
  if (thread.java_thread != HeapRef::kNull) status_field.set(decode(thread.java_thread), status);
}

bool is_interrupted(Thread& thread) {
  return thread.java_thread != HeapRef::kNull && interrupt_flag(thread).load();
}

bool take_interrupt(Thread& thread) {
  return is_interrupted(thread) && interrupt_flag(thread).exchange(false);
}

}  // namespace cortado
