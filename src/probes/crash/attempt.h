// Runs the steps of a crash report, any of which may fault or wait for a lock that is never released.
//
// Threads: only the one that reports.
#pragma once

#include <ctime>

#include "support/function_ref.h"

namespace cortado {

// False if the step was abandoned where it stood, or took too long. Attempts nest.
bool attempt(FunctionRef<void()> step);
// For the handler of fatal signals. Returns if there is no attempt.
void abandon_attempt();

// Sends a signal to this thread unless it is destroyed in time.
class TimeLimit {
 public:
  TimeLimit(int signal, time_t seconds);
  ~TimeLimit();
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;

 private:
  timer_t timer_{};
  bool is_set_;
};

}  // namespace cortado
