#include "lab/profile/report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lab/html/page.h"
#include "lab/java_options.h"
#include "lab/profile/flame_graph.h"
#include "lab/profile/hot_spots.h"
#include "lab/terminal.h"
#include "support/format.h"

namespace cortado::lab {
namespace {

// Below this a share of 50% is uncertain by more than ten points.
constexpr uint64_t kFewSamples = 100;
constexpr double kSmallestNamedTier = 0.05;

using Row = std::vector<std::string>;

// Its text columns come before its numbers.
struct Section {
  std::string title;
  Row header;
  size_t text_columns;
  std::vector<Row> rows{};
};

Json by_tier(const std::array<double, kTierNames.size()>& weights) {
  Json object = Json::object();
  for (size_t tier = 0; tier < weights.size(); ++tier) {
    if (weights[tier] != 0) object[std::string(kTierNames[tier])] = weights[tier];
  }
  return object;
}

bool is_of_allocations(const Json& profile) { return profile["unit"] == "bytes"; }

std::string amount(const Json& profile, double weight) {
  return is_of_allocations(profile) ? format_bytes(weight) : format_seconds(weight);
}

std::string share(const Json& profile, double weight) {
  return fmt::format("{:.1f}%", 100 * weight / profile["total"].get<double>());
}

// Such as "inlined" or "compiled 80%, interpreted 20%".
std::string tiers_of(const Json& method) {
  const char* basis = method["self"] > 0 ? "self" : "total";
  std::vector<std::pair<double, std::string>> tiers;
  for (const auto& [tier, weight] : method[fmt::format("{}_by_tier", basis)].items()) {
    const double part = weight.get<double>() / method[basis].get<double>();
    if (part >= kSmallestNamedTier) tiers.emplace_back(part, tier);
  }
  if (tiers.size() == 1) return tiers[0].second;
  std::sort(tiers.rbegin(), tiers.rend());
  std::string text;
  for (const auto& [part, tier] : tiers)
    text += fmt::format("{}{} {:.0f}%", text.empty() ? "" : ", ", tier, 100 * part);
  return text;
}

// Overloads are told apart by their descriptors.
std::string label_of(const Json& method, const Json& methods) {
  const std::string name = method["method"];
  const auto is_namesake = [&](const Json& other) { return other["method"] == name && other["self"] > 0; };
  const bool is_overloaded = std::count_if(methods.begin(), methods.end(), is_namesake) > 1;
  return is_overloaded ? name + method["descriptor"].get<std::string>() : name;
}

std::string place_of(const Json& line) {
  const std::string file = line["file"].get<std::string>().empty() ? "?" : line["file"].get<std::string>();
  return line["line"] > 0 ? fmt::format("{}:{}", file, line["line"].get<int>()) : file;
}

std::vector<Section> sections_of(const Json& profile, size_t most_rows) {
  const bool allocates = is_of_allocations(profile);
  const std::string unit = allocates ? "bytes" : "time";
  const auto fill = [&](Section section, const char* list, const auto& row_of) {
    for (size_t i = 0; i < std::min(most_rows, profile[list].size()); ++i)
      section.rows.push_back(row_of(profile[list][i]));
    return section;
  };
  const auto category_row = [&](const Json& each) {
    return Row{each["name"], amount(profile, each["total"]), share(profile, each["total"])};
  };
  const auto method_row = [&](const Json& each) {
    return Row{label_of(each, profile["methods"]), tiers_of(each), amount(profile, each["self"]),
               share(profile, each["self"]), share(profile, each["total"])};
  };
  const auto line_row = [&](const Json& each) {
    Row row{place_of(each), each["method"], amount(profile, each["self"]), share(profile, each["self"])};
    if (allocates) row.insert(row.begin() + 2, each["class"].get<std::string>());
    return row;
  };
  const Section lines = allocates ? Section{"Allocation sites", {"line", "method", "class", unit, "share"}, 3}
                                  : Section{"Hot lines", {"line", "method", unit, "share"}, 2};
  return {
      fill({allocates ? "Classes" : "Where the time goes", {allocates ? "class" : "part", unit, "share"}, 1},
           "categories", category_row),
      fill({"Hot methods", {"method", "tier", "self " + unit, "self", "total"}, 2}, "methods", method_row),
      fill(lines, "lines", line_row),
  };
}

std::vector<std::string> remarks_on(const Json& document) {
  const Json& profile = document["profile"];
  const uint64_t samples = profile["samples"];
  const std::string total = amount(profile, profile["total"]);
  std::vector<std::string> remarks = {
      fmt::format("{} samples, one in {}, stand for {}.", samples, amount(profile, profile["interval"]),
                  is_of_allocations(profile) ? total + " of allocation"
                                             : fmt::format("{} of the process's {} of processor time", total,
                                                           format_seconds(profile["cpu_seconds"])))};
  if (document["interrupted"] == true || !document["failure"].is_null())
    remarks.emplace_back("This covers only the time until the program was stopped.");
  if (samples < kFewSamples)
    remarks.emplace_back("So few give rough shares; run longer, or lower --interval.");
  if (const uint64_t count = profile["unwalkable_samples"])
    remarks.push_back(fmt::format("{} could not be walked, and are shown as [unwalkable].", count));
  if (const uint64_t count = profile["truncated_samples"])
    remarks.push_back(fmt::format("{} lost their outer frames, which are shown as [truncated].", count));
  return remarks;
}

std::string failure_of(const Json& document) {
  return "The program " + document["failure"]["message"].get<std::string>();
}

std::string to_table(const Section& section) {
  std::vector<Table::Column> columns;
  for (const std::string& heading : section.header)
    columns.push_back(
        {heading, columns.size() < section.text_columns ? Table::Align::kLeft : Table::Align::kRight});
  Table table(columns);
  for (const Row& row : section.rows) table.add_row(row);
  return table.text();
}

}  // namespace

Json describe_profile(const Profile& profile) {
  Json categories = Json::array();
  for (const HotCategory& each : hot_categories(profile))
    categories.push_back({{"name", each.name}, {"total", each.weight}});
  Json methods = Json::array();
  for (const HotMethod& each : hot_methods(profile)) {
    methods.push_back({{"method", each.name},
                       {"descriptor", each.descriptor},
                       {"self", each.self},
                       {"total", each.total},
                       {"self_by_tier", by_tier(each.self_by_tier)},
                       {"total_by_tier", by_tier(each.total_by_tier)}});
  }
  Json lines = Json::array();
  for (const HotLine& each : hot_lines(profile)) {
    lines.push_back({{"method", each.method}, {"file", each.file}, {"line", each.line}, {"self", each.self}});
    if (profile.is_of_allocations) lines.back()["class"] = each.allocated_class;
  }
  return {{"unit", profile.is_of_allocations ? "bytes" : "seconds"},
          {"interval", profile.interval},
          {"total", profile.weight},
          {"cpu_seconds", profile.cpu_seconds},
          {"samples", profile.samples},
          {"unwalkable_samples", profile.unwalkable_samples},
          {"truncated_samples", profile.truncated_samples},
          {"categories", categories},
          {"methods", methods},
          {"lines", lines},
          {"stacks", collapse(profile)}};
}

std::string profile_text(const Json& document, size_t most_rows) {
  std::string text = document["failure"].is_null() ? "" : printable_lines(failure_of(document)) + '\n';
  if (document["profile"].is_null()) return text;
  for (const std::string& remark : remarks_on(document)) text += remark + '\n';
  for (const Section& section : sections_of(document["profile"], most_rows)) {
    if (!section.rows.empty()) text += '\n' + to_table(section);
  }
  return text + fmt::format("\nFlame graph:      {}\nCollapsed stacks: {}\n",
                            printable(document["flame_file"].get<std::string>()),
                            printable(document["collapsed_file"].get<std::string>()));
}

std::string profile_page(const Json& document, size_t most_rows) {
  html::Page page("Profile", join_words(document["program"]));
  if (!document["failure"].is_null()) page.problem("The program did not finish well.", failure_of(document));
  const Json& profile = document["profile"];
  if (profile.is_null()) return page.markup();
  page.wide().style(
      ".flame{max-height:75vh;overflow-y:auto;border:1px solid var(--rule)}#flame{display:block}"
      ".scroll{max-width:64rem}");
  for (const std::string& remark : remarks_on(document)) page.paragraph(remark);
  page.add(html::Element("div", "flame").add(flame_graph(profile["stacks"], is_of_allocations(profile))));
  for (const Section& section : sections_of(profile, most_rows))
    page.heading(section.title).table(section.header, section.rows, section.text_columns);
  return page.markup();
}

}  // namespace cortado::lab
