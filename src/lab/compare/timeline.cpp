#include "lab/compare/timeline.h"

#include <map>
#include <nlohmann/json.hpp>

namespace cortado::lab {

Json timeline_json(const Json& trace, double started) {
  constexpr double kMicroseconds = 1e6;
  Json timeline = {{"compilations", Json::array()}, {"collections", Json::array()}, {"heap", Json::array()}};
  // The trace lists events as they end.
  std::multimap<double, const Json&> events_by_time;
  for (const Json& event : trace.at("traceEvents"))
    events_by_time.emplace(event.value("ts", 0.0) / kMicroseconds - started, event);
  for (const auto& [time, event] : events_by_time) {
    const std::string phase = event.at("ph");
    const std::string category = event.value("cat", "");
    if (phase == "X" && (category == "compilation" || category == "gc")) {
      timeline[category == "gc" ? "collections" : "compilations"].push_back(
          {{"time", time},
           {"seconds", event.at("dur").get<double>() / kMicroseconds},
           {"name", event.at("name")}});
    } else if (phase == "C" && event.at("name") == "heap") {
      Json point = event.at("args");
      point["time"] = time;
      timeline["heap"].push_back(std::move(point));
    }
  }
  return timeline;
}

}  // namespace cortado::lab
