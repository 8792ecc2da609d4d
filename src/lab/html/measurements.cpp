#include "lab/html/measurements.h"

#include <nlohmann/json.hpp>

#include "lab/html/bar_chart.h"
#include "lab/java_options.h"
#include "lab/measure/report.h"
#include "lab/terminal.h"
#include "support/format.h"
#include "support/text.h"

namespace cortado::lab::html {
namespace {

std::vector<std::string> row_of(const Json& setting) {
  if (setting.at("time").is_null()) return {setting.at("label"), status_of(setting)};
  const Json& speedup = setting.at("speedup");
  return {setting.at("label"), std::to_string(setting.at("samples").size()),
          format_seconds(setting.at("time").at("value")),
          speedup.is_null() ? "" : format_number(speedup.at("value")) + "×",
          speedup.is_null() ? "" : interval_text(speedup)};
}

}  // namespace

TimeUnit unit_for(double seconds) {
  if (seconds >= 1) return {"s", 1};
  if (seconds >= 1e-3) return {"ms", 1e-3};
  return seconds >= 1e-6 ? TimeUnit{"µs", 1e-6} : TimeUnit{"ns", 1e-9};
}

Estimate estimate_in(const Json& estimate) {
  if (estimate.at("low").is_null()) return {estimate.at("value"), std::nullopt};
  return {estimate.at("value"), Interval{estimate.at("low"), estimate.at("high")}};
}

std::string program_text(const Json& document) { return join_words(document.at("program")); }

std::string status_of(const Json& setting) {
  if (!setting.at("failure").is_null()) return setting.at("failure").at("kind");
  return setting.at("time").is_null() ? "not run" : "ok";
}

Drawing setting_bars(const Json& document) {
  const Json& settings = document.at("settings");
  const bool has_speedups = !settings[0].at("speedup").is_null();
  BarChart chart{has_speedups ? "Speed-up over the first, with its 95% interval"
                              : "Time with its 95% interval, s"};
  if (has_speedups) chart.reference = 1;
  for (const Json& setting : settings) {
    const Json& measured = setting.at(has_speedups ? "speedup" : "time");
    Bar& bar = chart.bars.emplace_back(Bar{setting.at("label"), status_of(setting)});
    if (measured.is_null()) continue;
    const Estimate estimate = estimate_in(measured);
    bar.value = estimate.value;
    bar.label = has_speedups ? format_number(estimate.value) + "×" : format_seconds(estimate.value);
    bar.colour = chart.bars.size() == 1 ? kGrey : kBlue;
    if (!estimate.interval) continue;
    bar.low = estimate.interval->low;
    bar.high = estimate.interval->high;
  }
  return draw(chart);
}

void add_settings(Page& page, const Json& document) {
  const Json& settings = document.at("settings");
  std::vector<std::vector<std::string>> rows;
  for (const Json& setting : settings) rows.push_back(row_of(setting));
  if (!settings[0].at("time").is_null()) rows[0].back() = "";
  page.table({"Setting", "Runs", "Time", "Speed-up", "95% interval"}, rows);
  page.paragraph(conclusion_text(document));
  for (const Json& setting : settings) {
    if (setting.at("failure").is_null()) continue;
    const std::string message = setting.at("failure").at("message");
    std::string_view detail = message;
    const std::string_view first_line = take_until(detail, '\n');
    page.problem(fmt::format("{} {}", setting.at("label").get<std::string>(), first_line), detail);
  }
}

}  // namespace cortado::lab::html
