#include "runtime/threads/safepoint.h"

#include "runtime/threads/spin.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"
#include "support/asymmetric_fence.h"
#include "support/flags.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr uint32_t kNobody = 0;
constexpr int kSpinRounds = 8;
// Bounds the cost of a wake-up that become_safe() misses.
constexpr int64_t kRecheckNanos = 500'000;

constinit std::atomic<uint32_t> requester_id{kNobody};
// These two spare the system calls when nobody sleeps.
constinit std::atomic<uint32_t> sleeping_threads{0};
constinit std::atomic<Thread*> awaited_thread{nullptr};

void wait_until_safe(Thread& thread) {
  const auto is_safe = [&] { return thread.is_running.load() == 0; };
  if (spin_until(kSpinRounds, is_safe)) return;
  awaited_thread = &thread;
  while (!is_safe()) futex_wait(thread.is_running, 1, kRecheckNanos);
  awaited_thread = nullptr;
}

void wait_until_resumed(uint32_t requester) {
  if (spin_until(kSpinRounds, [&] { return requester_id.load() != requester; })) return;
  ++sleeping_threads;
  futex_wait(requester_id, requester);
  --sleeping_threads;
}

}  // namespace

void Thread::announce_safe() {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (awaited_thread.load() == this) futex_wake(is_running);
}

void Thread::wait_out_safepoint() {
  while (true) {
    // A requester names itself before it raises the limit, so a request that this erases is seen below.
    poll_limit = stack_limit;
    const uint32_t requester = requester_id.load();
    if (requester == kNobody || requester == id) break;
    is_running = 0;
    announce_safe();
    wait_until_resumed(requester);
    is_running = 1;
  }
  // The VM may hold its own locks here, so suspension is put off until a real poll.
  if (is_suspended.load() != 0 || flags().StressGcEveryPoll != 0) request_poll();
}

void Thread::answer_poll() {
  wait_out_safepoint();
  while (is_suspended.load() != 0) {
    const SafeScope safe(*this);
    futex_wait(is_suspended, 1);
  }
}

StoppedWorld::StoppedWorld(Thread& requester) {
  lock_safely(requester, thread_list_lock());
  const int64_t start = log_enabled(LogTag::kSafepoint) ? monotonic_nanos() : 0;
  requester_id = requester.id;
  for (Thread* thread : listed_threads()) {
    if (thread != &requester) thread->poll_limit.store(Thread::kPollRequested, std::memory_order_release);
  }
  heavy_fence();
  for (Thread* thread : listed_threads()) {
    if (thread != &requester) wait_until_safe(*thread);
  }
  if (start != 0) {
    log_info(LogTag::kSafepoint, "Reaching safepoint: {} ns, {} threads", monotonic_nanos() - start,
             listed_threads().size());
  }
}

StoppedWorld::~StoppedWorld() {
  requester_id = kNobody;
  if (sleeping_threads.load() != 0) futex_wake_all(requester_id);
  thread_list_lock().unlock();
}

void StoppedWorld::for_each_thread(FunctionRef<void(Thread&)> action) const {
  for (Thread* thread : listed_threads()) action(*thread);
}

void suspend_thread(const StoppedWorld& /*world*/, Thread& target) {
  target.is_suspended = 1;
  target.request_poll();
}

void resume_thread(Thread& target) {
  if (target.is_suspended.exchange(0) != 0) futex_wake(target.is_suspended);
}

}  // namespace cortado
