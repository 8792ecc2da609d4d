#include "lab/explain/trace.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "lab/error.h"
#include "lab/explain/listing.h"
#include "lab/explain/summary.h"
#include "lab/explain/views.h"
#include "lab/terminal.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

// The VM lists a method with its first step. The report of a program that was killed is missing.
Json traced_method(const Json& record, const Json& explained) {
  Json method = {
      {"name", record.at("method")},
      {"descriptor", record.at("descriptor")},
      {"bytecode", Json::array()},
      {"source", {{"file", record.value("source_file", "")}, {"path", nullptr}, {"lines", Json::object()}}}};
  for (const Json& each : record.at("listing"))
    method["bytecode"].push_back(
        {{"bci", each.at("bci")}, {"line", each.at("line")}, {"text", each.at("bytecode")}});
  for (const Json& other : explained) {
    if (method_title(other) == method_title(method)) method["source"] = other.at("source");
  }
  return method;
}

std::string joined(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
  return text;
}

}  // namespace

void add_trace(Json& document, std::string_view records, const Json& explained) {
  Json methods = Json::array();
  Json steps = Json::array();
  std::map<std::pair<std::string, std::string>, size_t> method_numbers;
  std::map<uint64_t, size_t> latest_steps;  // By activation.
  document["cut"] = false;
  // A killed program may leave half a line.
  for (records = records.substr(0, records.rfind('\n') + 1); !records.empty();) {
    const Json record = Json::parse(take_until(records, '\n'));
    const std::string event = record.at("event");
    if (event == "cut") document["cut"] = true;
    if (event == "step") {
      const auto [number, is_new] =
          method_numbers.try_emplace({record.at("method"), record.at("descriptor")}, methods.size());
      if (is_new) methods.push_back(traced_method(record, explained));
      latest_steps[record.at("activation")] = steps.size();
      Json& step = steps.emplace_back(Json{{"method", number->second}});
      for (const char* field :
           {"event", "thread", "activation", "depth", "bci", "line", "bytecode", "locals", "stack"})
        step[field] = record.at(field);
    } else if ((event == "return" || event == "throw") && latest_steps.contains(record.at("activation"))) {
      Json end = steps[latest_steps[record.at("activation")]];
      end.update({{"event", event}, {"value", record.value("value", Json())}, {"stack", Json::array()}});
      steps.push_back(std::move(end));
    }
  }
  document["methods"] = std::move(methods);
  document["steps"] = std::move(steps);
}

StepView::StepView(const Json& document, size_t index)
    : method(document.at("steps").at(index).at("method")), bci(document.at("steps").at(index).at("bci")) {
  const Json& step = document.at("steps").at(index);
  title = fmt::format("Step {} of {}: {}, depth {}, thread {}", index + 1, document.at("steps").size(),
                      method_title(document.at("methods").at(method)), step.at("depth").get<int>(),
                      step.at("thread").get<std::string>());
  if (step.at("event") != "step") {
    outcome = step.at("event").get<std::string>() + "s";
    if (!step.at("value").is_null()) outcome += " " + step.at("value").get<std::string>();
  }
  for (const Json& local : step.at("locals")) {
    if (local.contains("value"))
      locals.push_back(local.value("name", "#" + local.at("index").dump()) + " = " +
                       local.value("value", ""));
  }
  for (const Json& entry : step.at("stack")) stack.push_back(entry.value("value", "unset"));
}

std::vector<TraceLine> trace_listing(const Json& method) {
  std::vector<TraceLine> lines;
  int previous = -1;
  for (const Json& bytecode : method.at("bytecode")) {
    const int line = bytecode.at("line");
    if (std::exchange(previous, line) != line) lines.push_back({-1, source_line(method, line)});
    const int bci = bytecode.at("bci");
    lines.push_back({bci, fmt::format("{:>7}: {}", bci, bytecode.at("text").get<std::string>())});
  }
  return lines;
}

std::vector<std::string> trace_notes(const Json& document) {
  std::vector<std::string> notes;
  if (document.at("cut") == true)
    notes.emplace_back("The method went on after the last of these steps; --steps records more.");
  if (!document.at("failure").is_null()) notes.push_back(failure_text(document.at("failure")));
  return notes;
}

std::string trace_text(const Json& document) {
  std::string text;
  for (const Json& method : document.at("methods")) {
    text += "== " + printable(method_title(method)) + "\n" + printable(describe_source(method)) + "\n";
    for (const TraceLine& line : trace_listing(method)) text += printable(line.text) + "\n";
    text += "\n";
  }
  constexpr auto kLeft = Table::Align::kLeft;
  Table table({{"Step"},
               {"Call", kLeft},
               {"Line"},
               {"Pc"},
               {"Bytecode", kLeft},
               {"Locals", kLeft},
               {"Stack", kLeft}});
  const Json& steps = document.at("steps");
  for (size_t i = 0; i < steps.size(); ++i) {
    const StepView view(document, i);
    const std::string call = document.at("methods")[view.method].at("name").get<std::string>() + " #" +
                             steps[i].at("activation").dump();
    if (view.outcome.empty()) {
      table.add_row({std::to_string(i + 1), call, steps[i].at("line") < 0 ? "" : steps[i].at("line").dump(),
                     std::to_string(view.bci), steps[i].at("bytecode"), joined(view.locals),
                     joined(view.stack)});
    } else {
      table.add_row({std::to_string(i + 1), call, "", "", view.outcome});
    }
  }
  if (!steps.empty()) text += table.text();
  for (const std::string& note : trace_notes(document)) text += printable_lines(note) + "\n";
  return text;
}

}  // namespace cortado::lab
