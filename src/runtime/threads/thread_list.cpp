#include "runtime/threads/thread_list.h"

#include <vector>

#include "runtime/heap/root_cells.h"
#include "runtime/threads/thread.h"
#include "support/bits.h"

namespace cortado {
namespace {

constexpr size_t kHandleStackSize = 16 * MiB;
// It lies below the handles, in the same mapping, and only a crash touches it.
constexpr size_t kSignalStackSize = 256 * KiB;
constexpr uint32_t kGoldenRatio = 0x9e3779b1;

constinit FutexLock list_lock;
constinit uint64_t removed_threads_bytes = 0;
std::vector<Thread*>& listed = *new std::vector<Thread*>;
std::vector<Thread*>& spare = *new std::vector<Thread*>;

Thread* new_thread() {
  const std::span<HeapRef> cells = reserve_root_cells(kSignalStackSize + kHandleStackSize);
  if (cells.empty()) return nullptr;
  const std::span<HeapRef> handles = cells.subspan(kSignalStackSize / sizeof(HeapRef));
  auto* thread = new Thread;
  thread->handle_base = thread->handle_top = handles.data();
  thread->handle_limit = handles.data() + handles.size();
  thread->id = static_cast<uint32_t>(listed.size() + 1);
  thread->hash_state = thread->id * kGoldenRatio;
  return thread;
}

Thread* reuse_thread() {
  Thread* thread = spare.back();
  spare.pop_back();
  thread->handle_top = thread->handle_base;
  thread->pending_exception = thread->java_thread = HeapRef::kNull;
  thread->tlab = {};
  thread->native_id = 0;
  thread->contention = {};
  thread->is_suspended = 0;
  thread->park_permit.try_take();
  return thread;
}

}  // namespace

void lock_safely(Thread& thread, FutexLock& lock) {
  if (lock.try_lock()) return;
  const SafeScope safe(thread);
  lock.lock();
}

std::span<std::byte> signal_stack_of(const Thread& thread) {
  return {reinterpret_cast<std::byte*>(thread.handle_base) - kSignalStackSize, kSignalStackSize};
}

FutexLock& thread_list_lock() { return list_lock; }

std::span<Thread* const> listed_threads() { return listed; }

Thread* add_listed_thread() {
  Thread* thread = spare.empty() ? new_thread() : reuse_thread();
  if (thread == nullptr) return nullptr;
  thread->list_index = static_cast<uint32_t>(listed.size());
  listed.push_back(thread);
  return thread;
}

void remove_listed_thread(Thread& thread) {
  listed.back()->list_index = thread.list_index;
  listed[thread.list_index] = listed.back();
  listed.pop_back();
  thread.is_running = 0;
  removed_threads_bytes += thread.tlab.allocated_bytes();
  spare.push_back(&thread);
}

uint64_t bytes_allocated_by_removed_threads() { return removed_threads_bytes; }

}  // namespace cortado
