#include "lab/measure/report.h"

#include <nlohmann/json.hpp>

#include "lab/terminal.h"
#include "support/format.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

// In the order of Failure::Kind and Measurements::Stop.
constexpr const char* kFailureNames[] = {"failed", "timed out", "different output", "unstable output"};
constexpr const char* kStopNames[] = {"precise", "budget", "interrupted", "failed"};

Json setting_json(const Measurement& measurement) {
  Json json = {{"label", measurement.setting.label},
               {"launcher", measurement.setting.launcher},
               {"flags", measurement.setting.flags},
               {"failure", nullptr},
               {"samples", Json::array()},
               {"time", estimate_json(measurement.time)},
               {"speedup", estimate_json(measurement.speedup)}};
  if (const std::optional<Failure>& failure = measurement.failure)
    json["failure"] = {{"kind", kFailureNames[static_cast<int>(failure->kind)]},
                       {"message", failure->message}};
  for (const Sample& sample : measurement.samples) {
    json["samples"].push_back({{"seconds", sample.seconds},
                               {"cpu_seconds", sample.cpu_seconds},
                               {"peak_bytes", sample.peak_bytes}});
  }
  return json;
}

double median_field(const Json& samples, const char* name) {
  std::vector<double> values;
  for (const Json& sample : samples) values.push_back(sample[name]);
  return median_of(values);
}

std::string table_text(const Json& document) {
  std::vector<Table::Column> columns = {
      {"Setting", Table::Align::kLeft}, {"Runs"}, {"Time"}, {"Speed-up"}, {"95% interval"}};
  // These describe a whole process, and so say nothing of one call.
  if (!document.contains("method")) columns.insert(columns.end(), {{"CPU time"}, {"Peak memory"}});
  Table table(columns);
  for (const Json& setting : document["settings"]) {
    const Json& samples = setting["samples"];
    const Json& speedup = setting["speedup"];
    if (samples.empty()) {
      table.add_row(
          {setting["label"], "", setting["failure"].is_null() ? "not run" : setting["failure"]["kind"]});
      continue;
    }
    const bool is_first = &setting == &document["settings"].front();
    table.add_row({setting["label"], std::to_string(samples.size()), format_seconds(setting["time"]["value"]),
                   speedup.is_null() ? "" : format_number(speedup["value"]),
                   speedup.is_null() || is_first ? "" : interval_text(speedup),
                   format_seconds(median_field(samples, "cpu_seconds")),
                   format_bytes(median_field(samples, "peak_bytes"))});
  }
  return table.text();
}

std::string failures_text(const Json& document) {
  std::string text;
  bool is_about_output = false;
  for (const Json& setting : document["settings"]) {
    if (setting["failure"].is_null()) continue;
    const std::string message = printable_lines(setting["failure"]["message"].get<std::string>());
    std::string_view lines = message;
    text += fmt::format("{} {}\n", printable(setting["label"].get<std::string>()), take_until(lines, '\n'));
    while (!lines.empty()) text += fmt::format("    {}\n", take_until(lines, '\n'));
    is_about_output |= setting["failure"]["kind"].get<std::string>().ends_with("output");
  }
  return is_about_output ? text + "If the output is meant to vary, as timings do, add --ignore-output.\n"
                         : text;
}

}  // namespace

Json estimate_json(const std::optional<Estimate>& estimate) {
  if (!estimate) return nullptr;
  if (!estimate->interval) return {{"value", estimate->value}, {"low", nullptr}, {"high", nullptr}};
  return {{"value", estimate->value}, {"low", estimate->interval->low}, {"high", estimate->interval->high}};
}

void add_measurements(Json& document, const Measurements& measurements) {
  document["settings"] = Json::array();
  for (const Measurement& measurement : measurements.settings)
    document["settings"].push_back(setting_json(measurement));
  document["stop"] = kStopNames[static_cast<int>(measurements.stop)];
  document["seconds"] = measurements.seconds;
  document["compared_output"] = measurements.compared_output;
}

std::string interval_text(const Json& estimate) {
  if (estimate.is_null() || estimate["low"].is_null()) return "too few runs";
  return format_number(estimate["low"]) + " to " + format_number(estimate["high"]);
}

std::string conclusion_text(const Json& document) {
  const std::string stop = document["stop"];
  if (stop == "failed") return "";
  const std::string seconds = format_seconds(document["seconds"]);
  if (stop == "interrupted")
    return fmt::format("Interrupted after {}; these are the results so far.\n", seconds);

  const char* compared = document.contains("method") ? "results" : "outputs";
  std::string text;
  if (!document["compared_output"])
    text = fmt::format("The {} were not compared. ", compared);
  else if (!has_failure(document))
    text = fmt::format("All {} agree. ", compared);
  if (stop == "precise") return text + fmt::format("The intervals were tight after {}.\n", seconds);
  return text +
         fmt::format("The budget ended after {}; a larger --budget tightens the intervals.\n", seconds);
}

std::string measurements_text(const Json& document) {
  return table_text(document) + '\n' + failures_text(document) + conclusion_text(document);
}

bool has_failure(const Json& document) {
  return std::ranges::any_of(document["settings"],
                             [](const Json& setting) { return !setting["failure"].is_null(); });
}

}  // namespace cortado::lab
