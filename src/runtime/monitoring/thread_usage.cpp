#include "runtime/monitoring/thread_usage.h"

#include <ctime>
#include <mutex>

#include "runtime/known.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"

namespace cortado {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

constinit KnownField<ThreadId> id_field{known::thread, "tid"};

// Linux names a thread's clocks by the complement of its id, a bit for "thread" and the kind of time.
// The C library can make only the one that includes system time.
clockid_t cpu_clock_of(int32_t native_id, CpuTime kind) {
  constexpr uint32_t kPerThread = 4;
  constexpr uint32_t kUserTime = 1;
  constexpr uint32_t kScheduledTime = 2;
  const uint32_t time = kind == CpuTime::kUser ? kUserTime : kScheduledTime;
  return static_cast<clockid_t>(~static_cast<uint32_t>(native_id) << 3 | kPerThread | time);
}

}  // namespace

ThreadId id_of(Ref<Object> java_thread) { return java_thread ? id_field.get(java_thread) : ThreadId::kNone; }

Thread* find_thread(ThreadId id) {
  if (id == ThreadId::kNone) return nullptr;
  for (Thread* candidate : listed_threads()) {
    if (id_of(decode(candidate->java_thread)) == id) return candidate;
  }
  return nullptr;
}

int64_t cpu_nanos_of(const Thread& target, CpuTime kind) {
  const int32_t native_id = target.native_id;
  if (native_id == 0) return 0;
  timespec time{};
  clock_gettime(cpu_clock_of(native_id, kind), &time);
  return time.tv_sec * kNanosPerSecond + time.tv_nsec;
}

std::optional<int64_t> cpu_nanos_of(Thread& thread, ThreadId id, CpuTime kind) {
  lock_safely(thread, thread_list_lock());
  const std::lock_guard guard(thread_list_lock(), std::adopt_lock);
  const Thread* target = find_thread(id);
  if (target == nullptr) return std::nullopt;
  return cpu_nanos_of(*target, kind);
}

uint64_t bytes_allocated_by_all(Thread& thread) {
  const StoppedWorld world(thread);
  uint64_t bytes = bytes_allocated_by_removed_threads();
  world.for_each_thread([&](Thread& each) { bytes += each.tlab.allocated_bytes(); });
  return bytes;
}

}  // namespace cortado
