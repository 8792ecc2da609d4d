#include "runtime/threads/monitor.h"

#include "runtime/threads/lockstep.h"
#include "runtime/threads/spin.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_status.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int kSpinRounds = 8;

}  // namespace

// Lives on the waiting thread's stack.
struct Monitor::Waiter {
  // A notifier and a waiter that gives up race to set this, so no notification is lost.
  bool try_end_wait() { return is_waiting.exchange(false); }

  Thread& thread;
  std::atomic<bool> is_waiting{true};
  Queue* queue = nullptr;
  Waiter* previous = nullptr;
  Waiter* next = nullptr;
};

void Monitor::Queue::push(Waiter& waiter) {
  waiter.queue = this;
  waiter.previous = last;
  waiter.next = nullptr;
  (last != nullptr ? last->next : first) = &waiter;
  last = &waiter;
}

void Monitor::Queue::remove(Waiter& waiter) {
  (waiter.previous != nullptr ? waiter.previous->next : first) = waiter.next;
  (waiter.next != nullptr ? waiter.next->previous : last) = waiter.previous;
  waiter.queue = nullptr;
}

void Monitor::set_initial_state(bool is_thin_locked) {
  word_.store(is_thin_locked ? kAnonymous : kFree, std::memory_order_relaxed);
}

void Monitor::claim(Thread& thread, uint64_t levels) {
  word_.fetch_xor(kAnonymous ^ thread.id);  // Keeps kHasSleepers.
  recursions_ = levels - 1;
  ++thread.owned_monitors;
}

bool Monitor::is_owned_by(const Thread& thread) const { return owner() == thread.id; }

bool Monitor::try_acquire(uint32_t word) {
  uint32_t expected = kFree;
  return word_.load(std::memory_order_relaxed) == kFree && word_.compare_exchange_strong(expected, word);
}

void Monitor::enter(Thread& thread) {
  if (is_owned_by(thread)) {
    ++recursions_;
  } else {
    acquire(thread);
  }
}

void Monitor::acquire(Thread& thread) {
  const auto attempt = [&] { return try_acquire(thread.id); };
  if (!attempt() && !spin_until(kSpinRounds, attempt)) sleep_until_acquired(thread);
  ++thread.owned_monitors;
}

void Monitor::sleep_until_acquired(Thread& thread) {
  ++users_;
  thread.awaited_monitor = this;
  end_turn(thread, Until::kWoken);
  {
    const StatusScope status(thread, ThreadStatus::kBlocked);
    const SafeScope safe(thread);
    // Others may sleep too, so a thread that has slept takes the lock with the mark set.
    while (!try_acquire(thread.id | kHasSleepers)) {
      uint32_t word = word_.load();
      if (word != kFree && word_.compare_exchange_strong(word, word | kHasSleepers)) {
        futex_wait(word_, word | kHasSleepers);
      }
    }
  }
  --users_;
}

void Monitor::exit(Thread& thread) {
  if (recursions_ != 0) {
    --recursions_;
  } else if (notified_.first != nullptr) {
    wake_for_a_turn(thread, notified_.first->thread, [&] { exit_all_levels(thread); });
  } else {
    exit_all_levels(thread);
  }
}

void Monitor::exit_all_levels(Thread& thread) {
  recursions_ = 0;
  --thread.owned_monitors;
  Thread* successor = nullptr;
  if (Waiter* waiter = notified_.first) {
    successor = &waiter->thread;
    notified_.remove(*waiter);
  }
  if ((word_.exchange(kFree) & kHasSleepers) != 0) futex_wake(word_);
  if (successor != nullptr) successor->wake_permit.give();
}

bool Monitor::wait(Thread& thread, Deadline deadline) {
  Waiter waiter{thread};
  waiting_.push(waiter);
  thread.awaited_monitor = this;
  ++users_;
  const uint64_t recursions = recursions_;
  exit_all_levels(thread);
  end_turn(thread, Until::kWoken);

  while (waiter.is_waiting.load() && !is_interrupted(thread)) {
    const SafeScope safe(thread);
    if (!thread.wake_permit.take(deadline)) break;
  }
  const bool was_notified = !waiter.try_end_wait();

  acquire(thread);
  recursions_ = recursions;
  --users_;
  if (waiter.queue != nullptr) waiter.queue->remove(waiter);
  return was_notified;
}

bool Monitor::notify_one() {
  while (Waiter* waiter = waiting_.first) {
    waiting_.remove(*waiter);
    if (!waiter->try_end_wait()) continue;
    notified_.push(*waiter);
    set_status(waiter->thread, ThreadStatus::kBlocked);
    return true;
  }
  return false;
}

}  // namespace cortado
