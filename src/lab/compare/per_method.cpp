#include "lab/compare/per_method.h"

#include <map>
#include <nlohmann/json.hpp>

#include "lab/profile/hot_spots.h"
#include "lab/terminal.h"

namespace cortado::lab {
namespace {

constexpr double kLeastShareOfHotMethod = 0.01;
// A count of 25 has a standard error of 20%.
constexpr double kFewestSamplesForRatio = 25;

struct MethodTimes {
  std::vector<double> self;
  std::vector<double> total;
  bool is_hot = false;
};

Json speedup_json(const std::vector<double>& seconds, const std::vector<Profile>& profiles) {
  const auto has_enough = [](double weight, const Profile& profile) {
    return weight > 0 && weight / profile.weight * profile.samples >= kFewestSamplesForRatio;
  };
  if (!has_enough(seconds.front(), profiles.front()) || !has_enough(seconds.back(), profiles.back()))
    return nullptr;
  return seconds.front() / seconds.back();
}

}  // namespace

Json per_method_json(const std::vector<Profile>& profile_by_tier) {
  const size_t tiers = profile_by_tier.size();
  std::map<std::pair<std::string, std::string>, MethodTimes> methods;
  for (size_t tier = 0; tier < tiers; ++tier) {
    for (const HotMethod& method : hot_methods(profile_by_tier[tier])) {
      MethodTimes& times = methods[{method.name, method.descriptor}];
      times.self.resize(tiers);
      times.total.resize(tiers);
      times.self[tier] = method.self;
      times.total[tier] = method.total;
      times.is_hot |= method.self >= kLeastShareOfHotMethod * profile_by_tier[tier].weight;
    }
  }
  Json::array_t rows;
  for (const auto& [method, times] : methods) {
    if (!times.is_hot) continue;
    rows.push_back({{"method", method.first},
                    {"descriptor", method.second},
                    {"seconds", times.self},
                    {"speedup", speedup_json(times.self, profile_by_tier)},
                    {"total_seconds", times.total},
                    {"total_speedup", speedup_json(times.total, profile_by_tier)}});
  }
  std::ranges::sort(rows, std::greater(), [](const Json& row) { return row["seconds"][0].get<double>(); });
  return rows;
}

Table per_method_table(const Json& document) {
  const Json& rows = document["per_method"];
  std::vector<Table::Column> columns = {{"Own time of method", Table::Align::kLeft}};
  for (size_t tier = 0; tier < rows[0]["seconds"].size(); ++tier)
    columns.push_back({document["settings"][tier]["label"]});
  columns.insert(columns.end(), {{"Speed-up"}, {"With callees"}});

  Table table(columns);
  for (const Json& row : rows) {
    std::vector<std::string> cells = {row["method"]};
    if (std::ranges::count_if(rows, [&](const Json& other) { return other["method"] == row["method"]; }) > 1)
      cells[0] += row["descriptor"].get<std::string>();
    for (const Json& seconds : row["seconds"]) cells.push_back(seconds == 0 ? "0" : format_seconds(seconds));
    for (const char* ratio : {"speedup", "total_speedup"})
      cells.push_back(row[ratio].is_null() ? "-" : format_number(row[ratio]));
    table.add_row(std::move(cells));
  }
  return table;
}

std::string per_method_note(const Json& document) {
  const Json& rows = document["per_method"];
  if (rows.empty()) return "The program ended before the profiler took a sample.";
  const bool lacks_ratio =
      std::ranges::any_of(rows, [](const Json& row) { return row["speedup"].is_null(); });
  return lacks_ratio ? "A dash stands for too few samples." : "";
}

std::string per_method_text(const Json& document) {
  const std::string note = per_method_note(document);
  return (document["per_method"].empty() ? "" : '\n' + per_method_table(document).text()) +
         (note.empty() ? "" : '\n' + note + '\n');
}

}  // namespace cortado::lab
