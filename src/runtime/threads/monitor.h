// An inflated monitor: a futex lock whose word names its owner, and a wait set.
//
// A notified thread sleeps on until the monitor is released, and each release wakes only one, so
// notifyAll causes no stampede.
//
// Invariant: a monitor that is not idle is never deflated, so whoever blocks on it can keep the pointer.
// Threads:   all but the lock word and the count of users belongs to the owner.
#pragma once

#include <atomic>
#include <cstdint>

#include "object/layout.h"
#include "runtime/threads/permit.h"

namespace cortado {

class Thread;

class alignas(64) Monitor {
 public:
  // For a monitor that nobody can see yet. A thin lock does not say who holds it, so its owner
  // stays anonymous until it comes to claim().
  void set_initial_state(bool is_thin_locked);
  bool has_anonymous_owner() const { return owner() == kAnonymous; }
  void claim(Thread& thread, uint64_t levels);

  // A thread's id, unless the monitor is free or its owner anonymous.
  uint32_t owner() const { return word_.load(std::memory_order_relaxed) & ~kHasSleepers; }
  bool is_owned_by(const Thread& thread) const;
  bool is_idle() const { return word_.load() == kFree && users_.load() == 0; }

  void enter(Thread& thread);

  // The rest is for the owner.
  void exit(Thread& thread);
  void exit_all_levels(Thread& thread);
  // Ends on notification, which it reports, or on an interrupt or at the deadline.
  bool wait(Thread& thread, Deadline deadline);
  // False if nobody was waiting.
  bool notify_one();

  // The table's key.
  HeapRef object = HeapRef::kNull;
  uint32_t hash = 0;

 private:
  static constexpr uint32_t kFree = 0;
  static constexpr uint32_t kHasSleepers = 0x80000000;
  static constexpr uint32_t kAnonymous = 0x7fffffff;

  struct Waiter;
  struct Queue {
    void push(Waiter& waiter);
    void remove(Waiter& waiter);

    Waiter* first = nullptr;
    Waiter* last = nullptr;
  };

  bool try_acquire(uint32_t word);
  void acquire(Thread& thread);
  void sleep_until_acquired(Thread& thread);

  std::atomic<uint32_t> word_{kFree};
  std::atomic<uint32_t> users_{0};  // Threads that are blocked or waiting.
  uint64_t recursions_ = 0;
  Queue waiting_;
  Queue notified_;
};

}  // namespace cortado
