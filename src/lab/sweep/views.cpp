#include "lab/sweep/views.h"

#include <map>
#include <nlohmann/json.hpp>

#include "lab/html/measurements.h"
#include "lab/html/series_chart.h"
#include "lab/measure/report.h"
#include "lab/sweep/csv.h"
#include "lab/terminal.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

// One sentence for each reason.
std::vector<std::string> left_out_sentences(const Json& document) {
  std::map<std::string, std::string> options_by_reason;
  for (const Json& entry : document.at("left_out"))
    options_by_reason[entry.at("reason")] += " " + entry.at("option").get<std::string>();
  std::vector<std::string> sentences;
  for (const auto& [reason, options] : options_by_reason)
    sentences.push_back(fmt::format("Left out{}: {}.", options, reason));
  return sentences;
}

const Json& choice_of(const Json& document, const Json& setting, size_t axis) {
  return document.at("axes")[axis].at("choices")[setting.at("choices")[axis].get<size_t>()];
}

// The axis of numbers with the most choices, if lines along it can show every point. Bars can always.
std::optional<size_t> axis_for_lines(const Json& document) {
  const Json& axes = document.at("axes");
  const Json& settings = document.at("settings");
  std::optional<size_t> best;
  size_t most = 0;
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    const Json& choices = axes[axis].at("choices");
    if (choices[0].at("number").is_null() || choices.size() <= most) continue;
    best = axis;
    most = choices.size();
  }
  const bool is_complete =
      std::ranges::none_of(settings, [](const Json& setting) { return setting.at("time").is_null(); });
  return is_complete && settings.size() <= most * html::kColourCount ? best : std::nullopt;
}

std::string line_name(const Json& document, const Json& setting, size_t x_axis) {
  std::string name;
  for (size_t axis = 0; axis < document.at("axes").size(); ++axis) {
    if (axis == x_axis) continue;
    name += (name.empty() ? "" : " ") + choice_of(document, setting, axis).at("options").get<std::string>();
  }
  return name;
}

html::Drawing lines_along(const Json& document, size_t axis) {
  const auto x_of = [&](const Json& setting) -> double {
    return choice_of(document, setting, axis).at("number");
  };
  std::vector<Json> settings = document.at("settings");
  std::ranges::sort(settings, {},
                    [&](const Json& setting) { return std::pair(x_of(setting), setting.at("choices")); });
  const html::TimeUnit unit = html::unit_for(settings[0].at("time").at("value"));

  html::SeriesChart chart{document.at("axes")[axis].at("name"), "Time with its 95% interval, " + unit.name};
  for (const Json& choice : document.at("axes")[axis].at("choices"))
    chart.x_ticks.push_back({choice.at("number"), choice.at("label")});
  for (const Json& setting : settings) {
    const std::string name = line_name(document, setting, axis);
    auto line = std::ranges::find(chart.series, name, &html::Series::name);
    if (line == chart.series.end()) line = chart.series.insert(line, html::Series{name, chart.series.size()});
    const Estimate time = html::estimate_in(setting.at("time"));
    const Interval interval = time.interval.value_or(Interval{time.value, time.value});
    line->x.push_back(x_of(setting));
    line->y.push_back(time.value / unit.seconds);
    line->low.push_back(interval.low / unit.seconds);
    line->high.push_back(interval.high / unit.seconds);
  }
  return html::draw_lines(chart);
}

html::Drawing plot_of(const Json& document) {
  const std::optional<size_t> axis = axis_for_lines(document);
  return axis ? lines_along(document, *axis) : html::setting_bars(document);
}

void append_estimate(std::vector<std::string>& cells, const Json& estimate) {
  for (const char* field : {"value", "low", "high"}) {
    const bool is_known = !estimate.is_null() && !estimate.at(field).is_null();
    cells.push_back(is_known ? fmt::format("{:.6g}", estimate.at(field).get<double>()) : "");
  }
}

}  // namespace

std::string sweep_text(const Json& document) {
  std::string text = measurements_text(document);
  for (const std::string& sentence : left_out_sentences(document)) text += printable(sentence) + '\n';
  return text;
}

std::string sweep_csv(const Json& document) {
  std::vector<std::string> header;
  for (const Json& axis : document.at("axes")) header.push_back(axis.at("name"));
  header.insert(header.end(), {"status", "runs", "seconds", "seconds_low", "seconds_high", "speedup",
                               "speedup_low", "speedup_high", "message"});
  std::string csv = csv_row(header);
  for (const Json& setting : document.at("settings")) {
    std::vector<std::string> cells;
    for (size_t axis = 0; axis < document.at("axes").size(); ++axis)
      cells.push_back(choice_of(document, setting, axis).at("label"));
    cells.push_back(html::status_of(setting));
    cells.push_back(std::to_string(setting.at("samples").size()));
    append_estimate(cells, setting.at("time"));
    append_estimate(cells, setting.at("speedup"));
    cells.push_back(setting.at("failure").is_null() ? "" : setting.at("failure").at("message"));
    csv += csv_row(cells);
  }
  return csv;
}

std::string sweep_plot(const Json& document) { return plot_of(document).file(html::program_text(document)); }

std::string sweep_page(const Json& document) {
  std::string names;
  for (const Json& axis : document.at("axes"))
    names += (names.empty() ? "" : ", ") + axis.at("name").get<std::string>();
  html::Page page("Sweep: " + names, html::program_text(document));
  page.add(plot_of(document).figure());
  html::add_settings(page, document);
  for (const std::string& sentence : left_out_sentences(document)) page.paragraph(sentence);
  return page.markup();
}

}  // namespace cortado::lab
