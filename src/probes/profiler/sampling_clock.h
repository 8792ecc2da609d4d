// Sends SIGPROF to one thread as it uses the processor, and says how much time each signal stands for.
//
// A POSIX timer on processor time expires only at the kernel's tick, up to 10 ms apart. A perf event
// keeps any interval, but only in user mode and where the system allows it. So the event samples user mode,
// and the timer samples system calls, or everything if there is no event. Neither interrupts a system call.
#pragma once

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <optional>

namespace cortado {

// Shares out a thread's processor time among its samples.
class TimeBalance {
 public:
  explicit TimeBalance(int64_t now) : charged_until_(now) {}

  // All that no earlier sample has had.
  int64_t charge_rest(int64_t now) { return charge(std::max<int64_t>(now - charged_until_, 0)); }
  // An estimate. If it is too high, later samples make up for it.
  int64_t charge(int64_t nanos) {
    charged_until_ += nanos;
    return nanos;
  }

 private:
  int64_t charged_until_;
};

class SamplingClock {
 public:
  // For the calling thread, which must also be the one to destroy it.
  explicit SamplingClock(int64_t interval_nanos);
  ~SamplingClock();
  SamplingClock(const SamplingClock&) = delete;
  SamplingClock& operator=(const SamplingClock&) = delete;

  // In nanoseconds; zero if the signal should give no sample. Async-signal-safe.
  int64_t weight_of(const siginfo_t& signal, bool ends_system_call);
  // What it really keeps to.
  int64_t interval_nanos() const { return event_ >= 0 ? interval_nanos_ : timer_interval_nanos_; }

 private:
  int64_t interval_nanos_;
  int64_t timer_interval_nanos_;
  int event_ = -1;
  std::optional<timer_t> timer_;
  TimeBalance balance_;
};

int64_t process_cpu_nanos();

}  // namespace cortado
