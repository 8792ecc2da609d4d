// cortado-lab compare: how much faster is each tier, or any other JVM, than the interpreter?
#include <nlohmann/json.hpp>

#include "lab/command.h"
#include "lab/compare/baseline.h"
#include "lab/compare/compare_page.h"
#include "lab/compare/method_timing.h"
#include "lab/compare/per_method.h"
#include "lab/compare/timeline.h"
#include "lab/error.h"
#include "lab/measure/report.h"
#include "lab/profile/profile.h"
#include "lab/terminal.h"

namespace cortado::lab {
namespace {

class CompareCommand : public Command {
 public:
  std::string summary() const override {
    return "Time a program or a method in each tier, and on other JVMs";
  }

  std::vector<Option> options() override {
    std::vector<Option> options = plan_.options();
    options.insert(
        options.begin(),
        {{"--with", "\"[JVM] FLAGS\"", "Add another JVM, or Cortado with these flags; may be repeated",
          &other_settings_},
         {"--method", "CLASS[.NAME]", "Time a static method or a LongSupplier class in its steady state",
          &method_},
         {"--seconds", "SECONDS", "How long each process calls that method", &seconds_per_process_},
         {"--per-method", "", "Also profile each tier, and compare the time of each hot method",
          &wants_each_method_},
         {"--baseline", "FILE", "End with status 1 if significantly slower than in this --json output",
          &baseline_file_},
         {"--tolerance", "PERCENT", "The change from the baseline that does not count", &tolerance_}});
    return options;
  }

  void ask_for_details() override { wants_timelines_ = true; }

  void run(const Program& program, Json& document) override {
    if (wants_each_method_ && !method_.empty())
      throw Error("--per-method needs runs that do the same work, but those of --method last the same time");
    for (const std::string& option : program.jvm_options) {
      if (option == "-Xint" || option == "-XX:-UseCompiler" || option.starts_with("-XX:TieredStopAtLevel="))
        throw Error("{} chooses a tier, but compare runs each; --with adds a setting", option);
    }
    settings_ = tier_settings();
    for (const std::string& text : other_settings_) settings_.push_back(parse_setting(text));
    std::optional<Baseline> baseline;
    if (!baseline_file_.empty()) baseline.emplace(baseline_file_, method_, settings_);

    const Measurements measurements =
        method_.empty() ? time_program(program, document) : time_method(program, document);
    if (wants_each_method_) profile_tiers(program, measurements, document);
    if (baseline) document["baseline"] = baseline->compare(measurements, tolerance_);
  }

  std::string text(const Json& document) const override {
    std::string text = measurements_text(document) + warmup_text(document);
    if (document.contains("per_method")) text += per_method_text(document);
    if (document.contains("baseline")) text += baseline_text(document["baseline"]);
    return text;
  }

  std::string page(const Json& document) const override { return compare_page(document); }

  int exit_status(const Json& document) const override {
    return has_failure(document) || (document.contains("baseline") && has_regression(document["baseline"]))
               ? 1
               : 0;
  }

 private:
  Measurements time_program(const Program& program, Json& document) const {
    Measurements measurements = measure(program, settings_, plan_);
    add_measurements(document, measurements);
    for (size_t index = 0; index < settings_.size(); ++index) {
      add_timeline(measurements.settings[index], document["settings"][index],
                   [&](const Setting& traced) { return program.run(traced); });
    }
    return measurements;
  }

  Measurements time_method(const Program& program, Json& document) const {
    const MethodTimer timer(program, method_, seconds_per_process_);
    std::vector<std::vector<Series>> processes(settings_.size());
    Measurements measurements =
        measure(settings_, plan_, with_progress(settings_, plan_, [&](size_t index) {
                  MethodRun timed = timer.run(settings_[index]);
                  if (!timed.run.succeeded()) return Trial{std::move(timed.run), 0};
                  processes[index].push_back(std::move(timed.series));
                  return Trial{std::move(timed.run), processes[index].back().seconds_per_call()};
                }));
    document["method"] = method_;
    add_measurements(document, measurements);

    for (size_t index = 0; index < settings_.size(); ++index) {
      if (measurements.settings[index].samples.empty()) continue;
      Series drawn = processes[index].back();
      add_timeline(measurements.settings[index], document["settings"][index], [&](const Setting& traced) {
        MethodRun timed = timer.run(traced);
        if (timed.run.succeeded()) drawn = std::move(timed.series);
        return timed.run;
      });
      document["settings"][index]["warmup"] = warmup_json(processes[index], drawn);
    }
    return measurements;
  }

  static void profile_tiers(const Program& program, const Measurements& measurements, Json& document) {
    const auto tiers = std::span(measurements.settings).first(tier_settings().size());
    if (interrupted() ||
        std::ranges::any_of(tiers, [](const Measurement& tier) { return tier.samples.empty(); }))
      return;
    const TemporaryFolder folder;
    std::vector<Profile> profiles;
    for (const Measurement& tier : tiers) {
      show_progress("Profiling " + tier.setting.label);
      const std::string file = folder.file(tier.setting.label);
      const Run run = program.run(tier.setting.with_flag("-XX:ProfileFile=" + file).with_flag(kFineSampling));
      if (interrupted()) return;
      if (!run.succeeded())
        throw Error("the profiled run of {} {}", tier.setting.label, run.describe_failure());
      profiles.push_back(read_profile(file));
    }
    document["per_method"] = per_method_json(profiles);
  }

  // Tracing costs time, so it has a run of its own.
  void add_timeline(const Measurement& measurement, Json& setting,
                    const std::function<Run(const Setting&)>& run_with) const {
    if (!wants_timelines_ || !measurement.setting.is_cortado() || measurement.samples.empty() ||
        interrupted())
      return;
    show_progress("Tracing " + measurement.setting.label);
    const TemporaryFolder folder;
    const std::string file = folder.file("timeline.json");
    write_file(file, "");
    const Run run = run_with(measurement.setting.with_flag("-XX:TimelineFile=" + file));
    // The timings stand without a trace, which a program that leaves through native code lacks.
    const Json trace = Json::parse(read_file(file), nullptr, /*allow_exceptions=*/false);
    if (run.succeeded() && !trace.is_discarded()) setting["timeline"] = timeline_json(trace, run.started);
  }

  Plan plan_;
  std::vector<std::string> other_settings_;
  std::string method_;
  double seconds_per_process_ = 1;
  bool wants_each_method_ = false;
  std::string baseline_file_;
  double tolerance_ = 3;
  bool wants_timelines_ = false;
  std::vector<Setting> settings_;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace cortado::lab
