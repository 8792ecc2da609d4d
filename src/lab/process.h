// Runs a child to its end, without a shell and with empty input, and measures it.
//
// The child leads a process group, none of which outlives the run. At its time limit or at Ctrl-C
// the group gets SIGTERM, so that a JVM can write its reports, and soon afterwards SIGKILL.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cortado::lab {

struct Run {
  enum class End { kExited, kTimedOut, kInterrupted };

  bool succeeded() const { return end == End::kExited && status == 0; }

  // Such as "failed with status 1", then on further lines the end of what the child complained of.
  std::string describe_failure() const;

  End end = End::kExited;
  int status = 0;  // 128 plus the signal, if one ended it.
  std::string output;
  std::string errors;
  std::string advice = "--timeout allows more";  // Follows the report of a time-out.
  double started = 0;  // Seconds of CLOCK_MONOTONIC, which System.nanoTime() reads too.
  double seconds = 0;
  double cpu_seconds = 0;
  uint64_t peak_bytes = 0;
};

// The first word is looked up in PATH; throws Error if it cannot start. A limit of 0 is none.
Run run_process(const std::vector<std::string>& words, double time_limit);

// From now on SIGINT, SIGTERM and SIGHUP end the running child, fail a blocked read with EINTR,
// and make interrupted() true.
void catch_interrupts();
bool interrupted();

}  // namespace cortado::lab
