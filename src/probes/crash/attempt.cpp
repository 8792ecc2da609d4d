#include "probes/crash/attempt.h"

#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <optional>

namespace cortado {
namespace {

constexpr time_t kSecondsPerAttempt = 2;

constinit sigjmp_buf* way_out = nullptr;

bool run(FunctionRef<void()> step) {
  sigjmp_buf here;
  if (sigsetjmp(here, 1) != 0) return false;
  way_out = &here;
  step();
  return true;
}

}  // namespace

bool attempt(FunctionRef<void()> step) {
  sigjmp_buf* const outer = way_out;
  std::optional<TimeLimit> limit;
  if (outer == nullptr) limit.emplace(SIGSEGV, kSecondsPerAttempt);
  const bool is_done = run(step);
  way_out = outer;
  return is_done;
}

void abandon_attempt() {
  if (way_out != nullptr) siglongjmp(*way_out, 1);
}

TimeLimit::TimeLimit(int signal, time_t seconds) {
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = signal;
  event._sigev_un._tid = gettid();
  is_set_ = timer_create(CLOCK_MONOTONIC, &event, &timer_) == 0;
  // It repeats, since the first signal may end only an inner attempt.
  const itimerspec time{.it_interval = {seconds, 0}, .it_value = {seconds, 0}};
  if (is_set_) timer_settime(timer_, 0, &time, nullptr);
}

TimeLimit::~TimeLimit() {
  if (is_set_) timer_delete(timer_);
}

}  // namespace cortado
