// Times one method inside fresh processes, through MethodHarness.java.
#pragma once

#include "lab/measure/measurement.h"

namespace cortado::lab {

// The iterations of one process. Each is a batch of calls.
struct Series {
  // The mean over the calls of the steady iterations, or else of the second half.
  double seconds_per_call() const;
  // The time in the calls of the iterations from `first` up to `end`.
  double seconds_between(size_t first, size_t end) const;

  std::vector<double> starts;  // Since the process started.
  std::vector<double> times;   // Of one call.
  std::vector<double> calls;
  std::optional<size_t> steady_from;
};

struct MethodRun {
  Run run;  // Its output is the method's results.
  Series series;
};

class MethodTimer {
 public:
  // `method` is a static method or a LongSupplier class, which each process calls for `seconds`.
  MethodTimer(const Program& program, const std::string& method, double seconds);

  // The program that calls the method.
  const Program& harness() const { return harness_; }

  // Throws Error if there is no such method.
  MethodRun run(const Setting& setting) const;

 private:
  std::string method_;
  TemporaryFolder folder_;
  Program harness_;
};

// A setting's "warmup" field, from the series of all its processes and the one to draw.
Json warmup_json(const std::vector<Series>& processes, const Series& drawn);

std::string warmup_text(const Json& document);

}  // namespace cortado::lab
