// Times a program under several settings, in interleaved fresh processes, until the 95% interval on
// each speed-up over the first setting is tight, the budget ends or Ctrl-C comes.
//
// Invariant: a setting has either a failure or timings, never both.
#pragma once

#include <functional>
#include <optional>

#include "lab/command.h"
#include "lab/measure/statistics.h"

namespace cortado::lab {

struct Plan {
  // --budget, --precision and --ignore-output, bound to this plan.
  std::vector<Option> options();

  // How long the next run may take after `spent` seconds, of which the longest finished run took
  // `longest`. A setting is given up only if it is both beyond the budget and far slower than the rest.
  double patience(double spent, double longest) const;

  double budget = 25;    // Seconds for all runs. Each setting runs once even beyond it.
  double precision = 2;  // An interval is tight within this many percent of its estimate.
  bool ignores_output = false;
};

struct Failure {
  enum class Kind { kFailed, kTimedOut, kDifferentOutput, kUnstableOutput };
  Kind kind;
  std::string message;  // Reads on from the setting's label, and may have several lines.
};

struct Sample {
  double seconds;
  double cpu_seconds;
  uint64_t peak_bytes;
};

struct Measurement {
  std::vector<double> times() const;

  Setting setting;
  std::optional<Failure> failure = {};
  std::vector<Sample> samples = {};      // Empty after a failure, or if Ctrl-C came first.
  std::optional<Estimate> time = {};     // If there are samples.
  std::optional<Estimate> speedup = {};  // The first setting's time over this one's, if both have one.
};

struct Measurements {
  enum class Stop { kPrecise, kBudget, kInterrupted, kFailed };
  std::vector<Measurement> settings;
  Stop stop;
  double seconds;  // Of all runs together.
  bool compared_output = true;
};

// One fresh process: what must agree is run.output, and what is compared is `seconds`.
struct Trial {
  Run run;
  double seconds;
};

Measurements measure(const std::vector<Setting>& settings, const Plan& plan,
                     const std::function<Trial(size_t setting)>& run_trial);

// Makes each trial show progress first. The result refers to `settings` and `plan`.
std::function<Trial(size_t)> with_progress(const std::vector<Setting>& settings, const Plan& plan,
                                           std::function<Trial(size_t)> run_trial);

// Compares the wall time of whole processes.
Measurements measure(const Program& program, const std::vector<Setting>& settings, const Plan& plan);

}  // namespace cortado::lab
