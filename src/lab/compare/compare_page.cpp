#include "lab/compare/compare_page.h"

#include <nlohmann/json.hpp>

#include "lab/compare/per_method.h"
#include "lab/html/measurements.h"
#include "lab/html/series_chart.h"
#include "lab/measure/report.h"
#include "lab/terminal.h"
#include "support/bits.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

using namespace html;

constexpr const char* kTimeAxis = "Time since the process started, ";

std::vector<double> column(const Json& rows, const auto& field, double unit) {
  std::vector<double> values;
  for (const Json& row : rows) values.push_back(row.at(field).template get<double>() / unit);
  return values;
}

std::vector<Marks> marks_of(const Json& setting, const TimeUnit& unit) {
  if (!setting.contains("timeline")) return {};
  const Json& timeline = setting.at("timeline");
  return {{"compilations", kPurple, column(timeline.at("compilations"), "time", unit.seconds)},
          {"collections", kVermilion, column(timeline.at("collections"), "time", unit.seconds)}};
}

void add_warmup(Page& page, const Json& setting) {
  const Json& warmup = setting.at("warmup");
  const Json& curve = warmup.at("curve");
  if (curve.empty()) return;
  const TimeUnit x_unit = unit_for(curve.back().at(0));
  const TimeUnit y_unit = unit_for(curve.back().at(1));
  SeriesChart chart{kTimeAxis + x_unit.name, "Time of one call, " + y_unit.name};
  chart.series = {{"", kBlue, column(curve, 0, x_unit.seconds), column(curve, 1, y_unit.seconds)}};
  chart.marks = marks_of(setting, x_unit);
  const Json& steady_from = warmup.at("steady_from");
  if (!steady_from.is_null())
    chart.milestone = {"steady from here", steady_from.get<double>() / x_unit.seconds};

  page.heading("Warm-up: " + setting.at("label").get<std::string>());
  page.paragraph(fmt::format("{} of {} timed processes reached a steady state. The curve is of {}{}.",
                             warmup.at("steady_runs").get<int>(), setting.at("samples").size(),
                             setting.contains("timeline") ? "one more, traced run" : "one of them",
                             steady_from.is_null() ? ", which did not" : ""));
  page.add(draw_lines(chart).figure());
}

std::string events_text(const Json& events, std::string_view kind) {
  double seconds = 0;
  for (const Json& event : events) seconds += event.at("seconds").get<double>();
  if (events.empty()) return fmt::format("no {}", kind);
  return fmt::format("{} {}{} in {}", events.size(), kind, events.size() == 1 ? "" : "s",
                     format_seconds(seconds));
}

void add_heap(Page& page, const Json& setting) {
  const Json& timeline = setting.at("timeline");
  const Json& heap = timeline.at("heap");
  page.heading("Heap: " + setting.at("label").get<std::string>());
  page.paragraph(fmt::format("One traced run, with {} and {}.",
                             events_text(timeline.at("compilations"), "compilation"),
                             events_text(timeline.at("collections"), "collection")));
  if (heap.size() < 2) return;
  const TimeUnit unit = unit_for(heap.back().at("time"));
  const std::vector<double> times = column(heap, "time", unit.seconds);
  SeriesChart chart{kTimeAxis + unit.name, "In use, MiB; straight between collections"};
  chart.series = {{"old", kBlue, times, column(heap, "old", MiB)},
                  {"survivor", kOrange, times, column(heap, "survivor", MiB)},
                  {"eden", kGreen, times, column(heap, "eden", MiB)}};
  chart.marks = marks_of(setting, unit);
  page.add(draw_stacked(chart).figure());
}

void add_per_method(Page& page, const Json& document) {
  page.heading("Hot methods");
  page.paragraph(per_method_note(document));
  if (document.at("per_method").empty()) return;
  const std::vector<std::vector<std::string>> rows = per_method_table(document).rows();
  page.table(rows[0], {rows.begin() + 1, rows.end()});
}

void add_baseline(Page& page, const Json& baseline) {
  std::vector<std::vector<std::string>> rows;
  for (const Json& entry : baseline) {
    const Json& time = entry.at("time");
    const Json& change = entry.at("change");
    rows.push_back({entry.at("label"), time.is_null() ? "" : format_seconds(time.at("value")),
                    change.is_null() ? "" : format_number(change.at("value")) + "×", interval_text(change),
                    entry.at("verdict")});
  }
  page.heading("Against the baseline");
  page.table({"Setting", "Old time", "New over old", "95% interval", "Verdict"}, rows);
}

}  // namespace

std::string compare_page(const Json& document) {
  Page page("Compare: " + document.value("method", "the whole program"), program_text(document));
  page.add(setting_bars(document).figure());
  add_settings(page, document);
  if (document.contains("baseline")) add_baseline(page, document.at("baseline"));
  if (document.contains("per_method")) add_per_method(page, document);
  // The quickest setting comes first, since the most happens in it.
  std::vector<Json> settings = document.at("settings");
  std::erase_if(settings, [](const Json& setting) { return setting.at("time").is_null(); });
  std::ranges::sort(settings, {}, [](const Json& setting) { return estimate_in(setting.at("time")).value; });
  for (const Json& setting : settings) {
    if (setting.contains("warmup")) add_warmup(page, setting);
    if (setting.contains("timeline")) add_heap(page, setting);
  }
  return page.markup();
}

}  // namespace cortado::lab
