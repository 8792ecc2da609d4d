#include "lab/explain/summary.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "lab/terminal.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

constexpr size_t kMostRows = 20;

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

std::string decision_text(const Json& call) {
  return call.at("dispatch").get<std::string>().empty()
             ? text_of(call.at("reason"))
             : text_of(call.at("reason")) + "; " + text_of(call.at("dispatch"));
}

std::string yes_or_no(const Json& answer) { return answer == true ? "yes" : "no"; }

// The innermost and the outermost.
std::string callers_text(const Json& compiled) {
  const Json& callers = compiled.at("inlined_into");
  if (callers.size() < 2) return callers.empty() ? "" : place_text(callers.front());
  return place_text(callers.front()) + (callers.size() > 2 ? " ... in " : " in ") +
         place_text(callers.back());
}

std::string ran_as(const Json& method) {
  const Json& compiled = method.at("compiled");
  const auto is_own = [](const Json& copy) { return copy.at("inlined_into").empty(); };
  if (std::any_of(compiled.begin(), compiled.end(), is_own)) return "compiled";
  if (!compiled.empty()) return "compiled only inside its callers";
  if (method.at("kind") != "bytecode") return method.at("kind");
  if (!method.at("slot_code").empty()) return "never compiled";
  return method.at("intrinsic") == true ? "replaced by the VM's own code wherever it is called"
                                        : "never called";
}

Summary shortened(Summary summary) {
  if (summary.rows.size() > kMostRows) {
    summary.title += fmt::format(" ({} of {}; --json has all)", kMostRows, summary.rows.size());
    summary.rows.resize(kMostRows);
  }
  return summary;
}

// In the order of time, unless there are so many that only the most sampled can be listed.
std::vector<const Json*> listed_code(const Json& method) {
  std::vector<const Json*> copies;
  for (const Json& copy : method.at("compiled")) copies.push_back(&copy);
  if (copies.size() > kMostRows)
    std::ranges::sort(copies, std::greater(),
                      [](const Json* copy) { return std::pair(copy->at("samples").get<uint64_t>(), copy); });
  return copies;
}

Summary summarize_compilations(const Json& method) {
  Summary summary{
      "Compilations", {"Id", "At", "Took", "Size", "Samples", "Cause", "Inlined into", "End"}, {}};
  for (const Json* copy : listed_code(method)) {
    const Json& retired = copy->at("retired");
    const std::string cause =
        copy->at("cause") == "loop" ? "loop at " + place_text(copy->at("loop")) : "calls";
    summary.rows.push_back(
        {text_of(copy->at("compilation")), format_seconds(copy->at("time")),
         format_seconds(copy->at("seconds")), format_bytes(copy->at("size")), text_of(copy->at("samples")),
         cause, copy->at("inlined_into").empty() ? "-" : callers_text(*copy),
         retired.is_null()
             ? "in use"
             : fmt::format("{}: {}", format_seconds(retired.at("time")), text_of(retired.at("reason")))});
  }
  return summary;
}

Summary summarize_traps(const Json& method) {
  Summary summary{"Traps into the interpreter", {"Id", "Count", "At", "Why"}, {}};
  std::set<int> listed;
  for (const Json* copy : listed_code(method)) {
    if (!listed.insert(copy->at("compilation").get<int>()).second) continue;
    for (const Json& trap : copy->at("traps"))
      summary.rows.push_back(
          {text_of(copy->at("compilation")), text_of(trap.at("count")), place_text(trap), trap.at("reason")});
  }
  return summary;
}

Summary summarize_callers(const Json& method) {
  constexpr size_t kMostIds = 4;
  Summary summary{"Calls of it from compiled code", {"Caller", "Ids", "Inlined", "Why"}, {}};
  for (const Json& caller : method.at("callers")) {
    const Json& ids = caller.at("compilations");
    std::string id_text = ids.size() > kMostIds ? "..." : "";
    for (size_t i = ids.size() - std::min(ids.size(), kMostIds); i < ids.size(); ++i)
      id_text += (id_text.empty() ? "" : " ") + text_of(ids[i]);
    summary.rows.push_back(
        {place_text(caller), id_text, yes_or_no(caller.at("inlined")), decision_text(caller)});
  }
  return summary;
}

}  // namespace

std::string place_text(const Json& place) {
  std::string method = place.at("method");
  method.erase(0, method.rfind('.', method.rfind('.') - 1) + 1);
  return place.at("line") < 0 ? method + " @ " + text_of(place.at("bci"))
                              : method + ":" + text_of(place.at("line"));
}

std::string method_title(const Json& method) {
  return text_of(method.at("name")) + text_of(method.at("descriptor"));
}

std::string compiled_title(const Json& compiled) {
  const std::string callers = callers_text(compiled);
  return fmt::format("Compilation {}{}{} ({} sample{})", text_of(compiled.at("compilation")),
                     callers.empty() ? "" : ", inlined into ", callers, text_of(compiled.at("samples")),
                     compiled.at("samples") == 1 ? "" : "s");
}

std::string failure_text(const Json& failure) { return "The program " + text_of(failure.at("message")); }

std::string describe_source(const Json& method) {
  const Json& source = method.at("source");
  if (!source.at("path").is_null()) return "Source: " + text_of(source.at("path"));
  if (source.at("file").get<std::string>().empty()) return "Its class names no source file.";
  return fmt::format("{} was not found; --source-path says where to look.", text_of(source.at("file")));
}

std::vector<std::string> describe_method(const Json& document, const Json& method) {
  const uint64_t samples = method.at("samples");
  const uint64_t total = document.at("java_samples");
  std::string state =
      fmt::format("It {} {}.", ran_as(method) == text_of(method.at("kind")) ? "is" : "was", ran_as(method));
  if (samples > 0) {
    state +=
        fmt::format(" It has {} of the {} samples in Java code ({:.1f}%), {} of them in the interpreter.",
                    samples, total, 100.0 * static_cast<double>(samples) / static_cast<double>(total),
                    text_of(method.at("interpreted_samples")));
  }
  if (method.at("kind") != "bytecode") return {state};
  return {describe_source(method), state};
}

Summary summarize_matches(const Json& document) {
  Summary summary{
      "Methods that match " + text_of(document.at("pattern")), {"Method", "Samples", "State"}, {}};
  for (const Json& method : document.at("methods"))
    summary.rows.push_back({method_title(method), text_of(method.at("samples")), ran_as(method)});
  return shortened(summary);
}

std::vector<Summary> summarize_method(const Json& method) {
  std::vector<Summary> summaries;
  for (const auto summarize : {summarize_compilations, summarize_traps, summarize_callers}) {
    if (Summary summary = summarize(method); !summary.rows.empty())
      summaries.push_back(shortened(std::move(summary)));
  }
  return summaries;
}

Summary summarize_calls(const Json& compiled) {
  Summary summary{"Its calls", {"Line", "Callee", "Inlined", "Why"}, {}};
  for (const Json& call : compiled.at("calls")) {
    std::string indentation;
    for (int level = 0; level < call.at("depth"); ++level) indentation += "· ";
    summary.rows.push_back({call.at("line") < 0 ? "@ " + text_of(call.at("bci")) : text_of(call.at("line")),
                            indentation + text_of(call.at("callee")), yes_or_no(call.at("inlined")),
                            decision_text(call)});
  }
  return summary;
}

}  // namespace cortado::lab
