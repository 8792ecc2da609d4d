#include "lab/measure/measurement.h"

#include <algorithm>
#include <cmath>

#include "lab/terminal.h"
#include "support/format.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

// Fewer runs agree by chance so often that stopping there would spoil the intervals' coverage.
constexpr size_t kFewestRunsToStop = 7;
// What a quick setting gets when another is too slow for an interval on the ratio.
constexpr size_t kRunsForOwnInterval = 3;
constexpr size_t kShownBytesOfLine = 160;
// With the default budget, these get a program of one second its answer within 30.
constexpr double kSlowdownWorthWaitingFor = 20;
constexpr double kSecondsOfGrace = 2;

std::string first_difference(std::string_view left, const std::string& left_name, std::string_view right,
                             const std::string& right_name) {
  const size_t differing = std::ranges::mismatch(left, right).in1 - left.begin();
  const std::string_view shared = left.substr(0, differing);
  const size_t line_start = shared.rfind('\n') + 1;
  const size_t start = differing - std::min(differing - line_start, kShownBytesOfLine / 2);
  const auto quote = [&](std::string_view text, const std::string& name) {
    text = text.substr(start, kShownBytesOfLine);
    const std::string line = text.empty() ? "(the output has ended)" : printable(take_until(text, '\n'));
    return fmt::format("\n{:<{}}  {}{}", name + ':', std::max(left_name.size(), right_name.size()) + 1,
                       start == line_start ? "" : "...", line);
  };
  return fmt::format("at line {}:", std::ranges::count(shared, '\n') + 1) + quote(left, left_name) +
         quote(right, right_name);
}

class Experiment {
 public:
  Experiment(const std::vector<Setting>& settings, const Plan& plan,
             const std::function<Trial(size_t)>& run_trial)
      : plan_(plan), run_trial_(run_trial), outputs_(settings.size()), longest_runs_(settings.size()) {
    for (const Setting& setting : settings) settings_.push_back({setting});
  }

  Measurements run() && {
    // Rounds alternate in direction, which cancels a steady drift of the machine. The first starts
    // at the end, so a bad launcher or a failing program shows before the slowest tier runs.
    for (size_t round = 0; round == 0 || wants_another_round(); ++round) {
      for (size_t turn = 0; turn < settings_.size(); ++turn) {
        const size_t index = round % 2 == 0 ? settings_.size() - 1 - turn : turn;
        if (is_live(index) && (round == 0 || fits(longest_runs_[index]))) run_once(index);
      }
      if (round == 0 && !plan_.ignores_output) compare_outputs();
      estimate();
    }
    const Measurements::Stop stop = reason_to_stop();
    return {std::move(settings_), stop, spent_, !plan_.ignores_output};
  }

 private:
  bool is_live(size_t index) const { return !settings_[index].failure; }
  size_t runs_of(size_t index) const { return settings_[index].samples.size(); }
  bool fits(double seconds) const { return spent_ + seconds <= plan_.budget; }

  bool has_nothing_to_compare() const {
    const size_t live =
        std::ranges::count_if(settings_, [](const Measurement& each) { return !each.failure; });
    return live < std::min<size_t>(2, settings_.size());
  }

  // The setting whose output the others must print.
  size_t reference() const {
    return std::ranges::find_if(settings_, [](const Measurement& each) { return !each.samples.empty(); }) -
           settings_.begin();
  }

  bool is_precise(size_t index) const {
    if (index == 0 && settings_.size() > 1) return runs_of(0) >= kFewestRunsToStop;
    const Measurement& setting = settings_[index];
    const std::optional<Estimate>& goal = index > 0 && setting.speedup ? setting.speedup : setting.time;
    return runs_of(index) >= kFewestRunsToStop && goal->interval &&
           goal->interval->high <= goal->value * (1 + plan_.precision / 100);
  }

  bool wants_another_round() const {
    if (interrupted_ || has_nothing_to_compare()) return false;
    for (size_t index = 0; index < settings_.size(); ++index) {
      if (!is_live(index) || is_precise(index)) continue;
      const bool needs_first = index > 0 && is_live(0) && runs_of(index) >= kRunsForOwnInterval;
      if (fits(longest_runs_[index] + (needs_first ? longest_runs_[0] : 0))) return true;
    }
    return false;
  }

  Measurements::Stop reason_to_stop() const {
    if (interrupted_) return Measurements::Stop::kInterrupted;
    if (has_nothing_to_compare()) return Measurements::Stop::kFailed;
    for (size_t index = 0; index < settings_.size(); ++index) {
      if (is_live(index) && !is_precise(index)) return Measurements::Stop::kBudget;
    }
    return Measurements::Stop::kPrecise;
  }

  void fail(size_t index, Failure::Kind kind, std::string message) {
    settings_[index] = {settings_[index].setting, Failure{kind, std::move(message)}};
  }

  void run_once(size_t index) {
    if (interrupted_) return;
    Trial trial = run_trial_(index);
    Run& run = trial.run;
    spent_ += run.seconds;
    longest_runs_[index] = std::max(longest_runs_[index], run.seconds);
    if (run.end == Run::End::kInterrupted) {
      interrupted_ = true;
    } else if (!run.succeeded()) {
      const bool timed_out = run.end == Run::End::kTimedOut;
      fail(index, timed_out ? Failure::Kind::kTimedOut : Failure::Kind::kFailed, run.describe_failure());
    } else if (runs_of(index) > 0 && !plan_.ignores_output && run.output != outputs_[index]) {
      report_unstable_output(index, run.output);
    } else {
      outputs_[index] = std::move(run.output);
      settings_[index].samples.push_back({trial.seconds, run.cpu_seconds, run.peak_bytes});
    }
  }

  // The fault is the setting's only if another has shown that the program can repeat itself.
  void report_unstable_output(size_t index, const std::string& output) {
    const bool program_repeats = reference() != index && runs_of(reference()) > 1;
    for (size_t other = 0; other < settings_.size() && !program_repeats; ++other) {
      if (!is_live(other)) continue;
      fail(other, Failure::Kind::kUnstableOutput, "has no timing, since the output varies from run to run");
    }
    fail(index, Failure::Kind::kUnstableOutput,
         "printed different output in two runs, " +
             first_difference(outputs_[index], "one", output, "another"));
  }

  void compare_outputs() {
    for (size_t index = 0; index < settings_.size(); ++index) {
      const auto differs = [&] { return runs_of(index) > 0 && outputs_[index] != outputs_[reference()]; };
      if (!differs()) continue;
      // A program that prints the time differs from itself, which is no fault of a setting.
      const size_t quicker = longest_runs_[index] < longest_runs_[reference()] ? index : reference();
      if (runs_of(quicker) == 1) run_once(quicker);
      if (!differs()) continue;
      const std::string& label = settings_[reference()].setting.label;
      fail(index, Failure::Kind::kDifferentOutput,
           fmt::format("printed other output than {}, {}", label,
                       first_difference(outputs_[reference()], label, outputs_[index],
                                        settings_[index].setting.label)));
    }
  }

  void estimate() {
    for (size_t index = 0; index < settings_.size(); ++index) {
      Measurement& setting = settings_[index];
      if (runs_of(index) == 0) continue;
      setting.time = estimate_time(setting.times());
      if (runs_of(0) == 0)
        setting.speedup.reset();
      else if (index == 0)
        setting.speedup = {1, Interval{1, 1}};
      else
        setting.speedup = estimate_ratio(settings_[0].times(), setting.times());
    }
  }

  const Plan& plan_;
  const std::function<Trial(size_t)>& run_trial_;
  std::vector<Measurement> settings_;
  std::vector<std::string> outputs_;
  std::vector<double> longest_runs_;
  double spent_ = 0;
  bool interrupted_ = false;
};

}  // namespace

std::vector<Option> Plan::options() {
  return {
      {"--budget", "SECONDS", "Start no run that would end later; each setting starts at least once",
       &budget},
      {"--precision", "PERCENT", "Stop when each interval is within this much of its estimate", &precision},
      {"--ignore-output", "", "Time the program even if its output differs between runs", &ignores_output}};
}

double Plan::patience(double spent, double longest) const {
  if (longest == 0) return INFINITY;
  return std::max(std::max(budget, Plan().budget) + kSecondsOfGrace - spent,
                  kSlowdownWorthWaitingFor * longest);
}

std::vector<double> Measurement::times() const {
  std::vector<double> seconds;
  for (const Sample& sample : samples) seconds.push_back(sample.seconds);
  return seconds;
}

Measurements measure(const std::vector<Setting>& settings, const Plan& plan,
                     const std::function<Trial(size_t setting)>& run_trial) {
  return Experiment(settings, plan, run_trial).run();
}

std::function<Trial(size_t)> with_progress(const std::vector<Setting>& settings, const Plan& plan,
                                           std::function<Trial(size_t)> run_trial) {
  return [&, run_trial = std::move(run_trial), runs = 0, spent = 0.0](size_t index) mutable {
    show_progress(
        fmt::format("Run {}, after {:.0f} of {:g} s: {}", ++runs, spent, plan.budget, settings[index].label));
    Trial trial = run_trial(index);
    spent += trial.run.seconds;
    return trial;
  };
}

Measurements measure(const Program& program, const std::vector<Setting>& settings, const Plan& plan) {
  double spent = 0;
  double longest = 0;
  return measure(settings, plan, with_progress(settings, plan, [&](size_t index) {
                   const double patience = plan.patience(spent, longest);
                   const bool patience_ends_first = program.time_limit == 0 || patience < program.time_limit;
                   Run run = run_process(program.command_line(settings[index]),
                                         patience_ends_first ? patience : program.time_limit);
                   const double seconds = run.seconds;
                   spent += seconds;
                   if (run.succeeded()) longest = std::max(longest, seconds);
                   if (run.end == Run::End::kTimedOut && patience_ends_first) {
                     run.advice = fmt::format(
                         "that is over {:.0f} times any other run, and a larger --budget waits longer",
                         std::floor(seconds / longest));
                   }
                   return Trial{std::move(run), seconds};
                 }));
}

}  // namespace cortado::lab
