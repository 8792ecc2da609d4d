#include "probes/profiler/sampling_clock.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cortado {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

int64_t query_nanos(int (*query)(clockid_t, timespec*), clockid_t clock) {
  timespec time{};
  query(clock, &time);
  return time.tv_sec * kNanosPerSecond + time.tv_nsec;
}

int64_t thread_cpu_nanos() { return query_nanos(clock_gettime, CLOCK_THREAD_CPUTIME_ID); }
int64_t tick_nanos() { return query_nanos(clock_getres, CLOCK_MONOTONIC_COARSE); }

// Negative if the system refuses.
int open_event(int64_t interval_nanos) {
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  attributes.type = PERF_TYPE_SOFTWARE;
  attributes.config = PERF_COUNT_SW_TASK_CLOCK;
  attributes.sample_period = interval_nanos;
  attributes.exclude_kernel = attributes.exclude_hv = 1;
  const auto event =
      static_cast<int>(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
  if (event < 0) return event;
  const f_owner_ex owner{F_OWNER_TID, gettid()};
  fcntl(event, F_SETOWN_EX, &owner);
  fcntl(event, F_SETSIG, SIGPROF);
  fcntl(event, F_SETFL, O_ASYNC);
  return event;
}

std::optional<timer_t> start_timer(int64_t interval_nanos) {
  sigevent notification{};
  notification.sigev_notify = SIGEV_THREAD_ID;
  notification.sigev_signo = SIGPROF;
  notification._sigev_un._tid = gettid();
  timer_t timer{};
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &notification, &timer) != 0) return std::nullopt;
  const timespec interval{interval_nanos / kNanosPerSecond, interval_nanos % kNanosPerSecond};
  const itimerspec schedule{interval, interval};
  timer_settime(timer, 0, &schedule, nullptr);
  return timer;
}

}  // namespace

SamplingClock::SamplingClock(int64_t interval_nanos)
    : interval_nanos_(interval_nanos),
      timer_interval_nanos_(std::max(interval_nanos, tick_nanos())),
      event_(interval_nanos < timer_interval_nanos_ ? open_event(interval_nanos) : -1),
      timer_(start_timer(interval_nanos)),
      balance_(thread_cpu_nanos()) {}

SamplingClock::~SamplingClock() {
  if (timer_) timer_delete(*timer_);
  if (event_ >= 0) close(event_);
}

int64_t SamplingClock::weight_of(const siginfo_t& signal, bool ends_system_call) {
  if (event_ < 0 || signal.si_code != SI_TIMER) return balance_.charge_rest(thread_cpu_nanos());
  return ends_system_call ? balance_.charge(timer_interval_nanos_) : 0;
}

int64_t process_cpu_nanos() { return query_nanos(clock_gettime, CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace cortado
