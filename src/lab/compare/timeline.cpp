#include "lab/compare/timeline.h"

#include <nlohmann/json.hpp>

namespace cortado::lab {

Json timeline_json(const Json& trace, double started) {
  constexpr double kMicroseconds = 1e6;
  Json timeline = {{"compilations", Json::array()}, {"collections", Json::array()}, {"heap", Json::array()}};
  for (const Json& event : trace.at("traceEvents")) {
    const std::string phase = event.at("ph");
    const std::string category = event.value("cat", "");
    const double time = event.value("ts", 0.0) / kMicroseconds - started;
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
  // The trace lists events as they end.
  for (Json& events : timeline) {
    std::ranges::stable_sort(events.get_ref<Json::array_t&>(), {},
                             [](const Json& event) { return event["time"].get<double>(); });
  }
  return timeline;
}

}  // namespace cortado::lab
