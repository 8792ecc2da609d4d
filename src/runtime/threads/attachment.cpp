#include "runtime/threads/attachment.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "gc/heap.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/collection.h"
#include "runtime/observer.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

constinit ThreadHooks thread_hooks;

struct NativeStack {
  std::byte* bottom = nullptr;
  size_t size = 0;
  size_t guard_size = 0;
};

NativeStack current_stack() {
  pthread_attr_t attributes;
  CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
  NativeStack stack;
  pthread_attr_getstack(&attributes, reinterpret_cast<void**>(&stack.bottom), &stack.size);
  pthread_attr_getguardsize(&attributes, &stack.guard_size);
  pthread_attr_destroy(&attributes);
  return stack;
}

// Returns the part of the stack that the thread may use.
std::span<std::byte> set_stack_limit(Thread& thread) {
  const NativeStack stack = current_stack();
  std::byte* limit = stack.bottom + std::min(kNativeStackZone, stack.size / 2);
  if (thread.native_id == getpid()) {
    // The kernel grows and guards a process's first stack, whose size may be unlimited.
    const size_t wanted = flags().ThreadStackSize * KiB;
    if (wanted != 0 && wanted < stack.size) limit = std::max(limit, stack.bottom + stack.size - wanted);
  } else if (stack.guard_size == 0) {
    void* page = align_up(stack.bottom, page_size());
    if (mprotect(page, page_size(), PROT_NONE) == 0) thread.own_guard_page = page;
  }
  thread.stack_limit = reinterpret_cast<uintptr_t>(limit);
  return {std::max(stack.bottom, limit - kNativeStackZone), stack.bottom + stack.size};
}

// One that the host or a sanitizer has set stays.
void set_signal_stack(const Thread& thread) {
  const std::span<std::byte> memory = signal_stack_of(thread);
  const stack_t own{.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  stack_t earlier{};
  if (sigaltstack(&own, &earlier) == 0 && earlier.ss_flags != SS_DISABLE) sigaltstack(&earlier, nullptr);
}

void remove_signal_stack(const Thread& thread) {
  const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
  stack_t removed{};
  if (sigaltstack(&none, &removed) == 0 && removed.ss_sp != signal_stack_of(thread).data())
    sigaltstack(&removed, nullptr);
}

// The C library may give the stack to another thread.
void remove_own_guard_page(Thread& thread) {
  if (thread.own_guard_page != nullptr) CHECK(commit_memory(thread.own_guard_page, page_size()));
  thread.own_guard_page = nullptr;
}

}  // namespace

void set_thread_hooks(ThreadHooks hooks) { thread_hooks = hooks; }

Thread* attach_current_thread() {
  thread_list_lock().lock();
  Thread* thread = add_listed_thread();
  thread_list_lock().unlock();
  if (thread != nullptr) adopt_current_thread(*thread);
  return thread;
}

void adopt_current_thread(Thread& thread) {
  Thread::set_current(&thread);
  thread.native_id = gettid();
  const std::span<std::byte> stack = set_stack_limit(thread);
  set_signal_stack(thread);
  // Answering this copies the new limit, without erasing a safepoint's request.
  thread.request_poll();
  thread.become_running();
  thread.stack = stack;  // Not while another thread has stopped the world to read it.
  if (thread_hooks.attached != nullptr) thread_hooks.attached(thread);
  notify(&Observer::on_thread_start, thread);
}

void detach_current_thread(Thread& thread) {
  notify(&Observer::on_thread_end, thread);
  if (thread_hooks.detaching != nullptr) thread_hooks.detaching(thread);
  remove_own_guard_page(thread);
  remove_signal_stack(thread);
  if (thread.critical_depth != 0) {
    thread.critical_depth = 1;
    leave_critical_section(thread);
  }
  heap().retire(thread.tlab);
  lock_safely(thread, thread_list_lock());
  remove_listed_thread(thread);
  thread_list_lock().unlock();
  Thread::set_current(nullptr);
}

}  // namespace cortado
