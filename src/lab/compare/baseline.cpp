#include "lab/compare/baseline.h"

#include <nlohmann/json.hpp>

#include "lab/error.h"
#include "lab/measure/report.h"
#include "lab/terminal.h"

namespace cortado::lab {
namespace {

const char* verdict_on(const Estimate& change, double tolerance) {
  if (!change.interval) return "unknown";
  const double limit = 1 + tolerance / 100;
  if (change.interval->low > limit) return "slower";
  return change.interval->high < 1 / limit ? "faster" : "same";
}

}  // namespace

Baseline::Baseline(const std::string& path, const std::string& method, const std::vector<Setting>& settings) {
  const Json document = read_document(path, "compare");
  try {
    const std::string old_method = document.value("method", "");
    const auto subject = [](const std::string& name) {
      return name.empty() ? "a whole program" : "the method " + name;
    };
    if (old_method != method)
      throw Error("{} has times of {}, not of {}", path, subject(old_method), subject(method));
    for (const Json& setting : document.at("settings")) {
      for (const Json& sample : setting.at("samples")) {
        const double seconds = sample.at("seconds");
        if (seconds <= 0) throw Error("{} is malformed: it has a time of {} seconds", path, seconds);
        times_by_label_[setting.at("label")].push_back(seconds);
      }
    }
  } catch (const Json::exception& error) {
    throw Error("{} is malformed: {}", path, error.what());
  }
  if (std::ranges::none_of(settings,
                           [&](const Setting& setting) { return times_by_label_.contains(setting.label); }))
    throw Error("{} has no times for any of these settings", path);
}

Json Baseline::compare(const Measurements& measurements, double tolerance) const {
  Json changes = Json::array();
  for (const Measurement& measurement : measurements.settings) {
    const auto old = times_by_label_.find(measurement.setting.label);
    if (old == times_by_label_.end() || measurement.samples.empty()) continue;
    const Estimate change = estimate_ratio(measurement.times(), old->second);
    changes.push_back({{"label", old->first},
                       {"time", estimate_json(estimate_time(old->second))},
                       {"change", estimate_json(change)},
                       {"verdict", verdict_on(change, tolerance)}});
  }
  return changes;
}

std::string baseline_text(const Json& changes) {
  if (changes.empty()) return "";
  Table table({{"Setting", Table::Align::kLeft},
               {"Baseline"},
               {"Now over then"},
               {"95% interval"},
               {"Verdict", Table::Align::kLeft}});
  for (const Json& change : changes) {
    table.add_row({change["label"], format_seconds(change["time"]["value"]),
                   format_number(change["change"]["value"]), interval_text(change["change"]),
                   change["verdict"] == "same" ? "no significant change" : change["verdict"]});
  }
  return '\n' + table.text();
}

bool has_regression(const Json& changes) {
  return std::ranges::any_of(changes, [](const Json& change) { return change["verdict"] == "slower"; });
}

}  // namespace cortado::lab
