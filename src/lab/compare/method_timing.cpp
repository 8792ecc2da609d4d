#include "lab/compare/method_timing.h"

#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "lab/compare/steady_state.h"
#include "lab/error.h"
#include "lab/terminal.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

constexpr std::string_view kReportFile = "report";

}  // namespace

double Series::seconds_per_call() const {
  const size_t first = steady_from.value_or(times.size() / 2);
  return seconds_between(first, times.size()) / std::accumulate(calls.begin() + first, calls.end(), 0.0);
}

double Series::seconds_between(size_t first, size_t end) const {
  return std::inner_product(times.begin() + first, times.begin() + end, calls.begin() + first, 0.0);
}

MethodTimer::MethodTimer(const Program& program, const std::string& method, double seconds)
    : method_(method), harness_(program) {
  if (!program.arguments.empty())
    throw Error("--method does not run main, so nothing would read the argument '{}'", program.arguments[0]);
  if (!program.main.empty() && program.main[0] == "-m")
    harness_.jvm_options.push_back("--add-modules=" + program.main[1].substr(0, program.main[1].find('/')));
  harness_.class_path = program.effective_class_path() + ':' + installed_path("lab/classes");
  harness_.main = {"cortado.lab.MethodHarness"};
  harness_.arguments = {folder_.file(kReportFile), method, fmt::format("{}", seconds),
                        std::to_string(kFewestIterations)};
  harness_.arguments.insert(harness_.arguments.end(), program.main.begin(), program.main.end());
}

MethodRun MethodTimer::run(const Setting& setting) const {
  write_file(folder_.file(kReportFile), "");
  MethodRun result = {harness_.run(setting), {}};
  auto& [run, series] = result;
  if (!run.succeeded()) return result;

  run.output.clear();
  const std::string report = read_file(folder_.file(kReportFile));
  for (std::string_view rest = report; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (take_prefix(line, "refusal ")) throw Error("--method {}: {}", method_, line);
    if (!take_prefix(line, "iteration ")) {
      run.output += std::string(line) + '\n';
      continue;
    }
    double start = 0;
    double nanoseconds = 0;
    double calls = 0;
    std::istringstream(std::string(line)) >> start >> nanoseconds >> calls;
    series.starts.push_back(start / 1e9 - run.started);
    series.times.push_back(nanoseconds / 1e9 / calls);
    series.calls.push_back(calls);
  }
  if (series.times.empty())
    throw Error("--method {}: the JVM of {} exited before the method was timed", method_, setting.label);
  series.steady_from = find_steady_state(series.times);
  return result;
}

Json warmup_json(const std::vector<Series>& processes, const Series& drawn) {
  std::vector<double> warmups;
  for (const Series& series : processes) {
    if (series.steady_from) warmups.push_back(series.seconds_between(0, *series.steady_from));
  }
  Json curve = Json::array();
  for (size_t i = 0; i < drawn.times.size(); ++i) curve.push_back({drawn.starts[i], drawn.times[i]});
  return {{"steady", 2 * warmups.size() > processes.size()},
          {"steady_runs", warmups.size()},
          {"seconds", warmups.empty() ? Json() : Json(median_of(warmups))},
          {"curve", curve},
          {"steady_from", drawn.steady_from ? Json(drawn.starts[*drawn.steady_from]) : Json()}};
}

std::string warmup_text(const Json& document) {
  Table table({{"Setting", Table::Align::kLeft}, {"First call"}, {"Warm-up"}, {"Steady runs"}});
  std::string notes;
  bool has_rows = false;
  for (const Json& setting : document["settings"]) {
    if (!setting.contains("warmup")) continue;
    has_rows = true;
    const Json& warmup = setting["warmup"];
    const std::string label = setting["label"];
    const std::string length = !warmup["steady"]        ? "unfinished"
                               : warmup["seconds"] == 0 ? "none"
                                                        : format_seconds(warmup["seconds"]);
    table.add_row({label, format_seconds(warmup["curve"][0][1]), length,
                   fmt::format("{} of {}", warmup["steady_runs"].dump(), setting["samples"].size())});
    if (warmup["steady"]) continue;
    notes +=
        fmt::format("{} has no steady state{}; its time is that of each run's second half.\n",
                    printable(label), warmup["curve"].size() < kFewestIterations ? " in so few calls" : "");
  }
  if (!notes.empty()) notes = '\n' + notes + "A larger --seconds gives each process longer to settle.\n";
  return has_rows ? '\n' + table.text() + notes : "";
}

}  // namespace cortado::lab
