// How often, and for how long, a thread has blocked on monitors and waited.
//
// Threads: written where the thread's status changes, which is just before and after it sleeps.
//          Others read it while the world is stopped.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/threads/thread_status.h"

namespace cortado {

// The counts are always kept; the times only while this is set.
inline constinit std::atomic<bool> is_contention_timed{false};

// One kind of delay.
class Delays {
 public:
  // `now` is zero if time is not being measured.
  void note(bool is_delayed, int64_t now) {
    if (is_delayed == is_delayed_) return;
    is_delayed_ = is_delayed;
    if (is_delayed) ++count_;
    nanos_ = nanos(now);
    since_ = is_delayed ? now : 0;
  }
  void forget_time() { nanos_ = since_ = 0; }

  int64_t count() const { return count_; }
  // With the delay that is going on.
  int64_t nanos(int64_t now) const { return since_ != 0 && now != 0 ? nanos_ + now - since_ : nanos_; }

 private:
  int64_t count_ = 0;
  int64_t nanos_ = 0;
  int64_t since_ = 0;
  bool is_delayed_ = false;
};

struct Contention {
  void note(ThreadStatus status, int64_t now) {
    blocked.note(status == ThreadStatus::kBlocked, now);
    waited.note(is_waiting(status), now);
  }

  Delays blocked;
  Delays waited;
};

}  // namespace cortado
