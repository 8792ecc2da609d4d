#include "probes/counters/counts.h"

#include <nlohmann/json.hpp>

#include "support/event_counter.h"
#include "support/format.h"

namespace cortado {
namespace {

constexpr size_t kMostRows = 20;

uint64_t sum_of(const CountsByName& counts) {
  uint64_t sum = 0;
  for (const auto& [name, count] : counts) sum += count;
  return sum;
}

// The largest first.
std::string table(std::string_view title, const CountsByName& counts, size_t most_rows = kMostRows) {
  std::multimap<uint64_t, std::string_view, std::greater<>> rows;
  for (const auto& [name, count] : counts) rows.emplace(count, name);
  const uint64_t sum = sum_of(counts);
  std::string text = fmt::format("{}: {}\n", title, sum);
  size_t shown = 0;
  for (const auto& [count, name] : rows) {
    if (shown++ == most_rows) break;
    text += fmt::format("{:>14} {:>6.2f}%  {}\n", count,
                        100 * static_cast<double>(count) / static_cast<double>(sum), name);
  }
  if (rows.size() > most_rows)
    text += fmt::format("{:>24}and {} more, which -XX:CountersFile lists\n", "", rows.size() - most_rows);
  return text;
}

std::map<std::string, const EventCounter*> event_counters() {
  std::map<std::string, const EventCounter*> counters;
  for (const EventCounter* each = EventCounter::first; each != nullptr; each = each->next)
    counters[each->name] = each;
  return counters;
}

}  // namespace

std::string bytecode_total(const Counts& counts) {
  return fmt::format("{} bytecodes executed\n", sum_of(counts.bytecodes));
}

std::string bytecode_histogram(const Counts& counts) {
  return table("Bytecodes", counts.bytecodes, SIZE_MAX);
}

std::string pair_histogram(const Counts& counts) { return table("Pairs of bytecodes", counts.pairs); }

std::string full_report(const Counts& counts) {
  CountsByName objects;
  CountsByName bytes;
  for (const auto& [name, allocated] : counts.allocations) {
    objects[name] = allocated.count;
    bytes[name] = allocated.bytes;
  }
  std::string text = bytecode_histogram(counts) + pair_histogram(counts) +
                     table("Calls made", counts.calls_by_kind) +
                     table("Methods entered", counts.calls_by_method) + table("Objects allocated", objects) +
                     table("Bytes allocated", bytes) + "Events:\n";
  for (const auto& [name, counter] : event_counters())
    text += fmt::format("{:>14}  {:<26}{}\n", counter->count(), name, counter->meaning);
  return text;
}

std::string to_json(const Counts& counts) {
  nlohmann::json json = {{"bytecodes", sum_of(counts.bytecodes)},
                         {"bytecodes_by_kind", counts.bytecodes},
                         {"bytecode_pairs", counts.pairs},
                         {"calls_by_kind", counts.calls_by_kind},
                         {"calls_by_method", counts.calls_by_method},
                         {"allocations", nlohmann::json::object()}};
  for (const auto& [name, allocated] : counts.allocations)
    json["allocations"][name] = {{"count", allocated.count}, {"bytes", allocated.bytes}};
  for (const auto& [name, counter] : event_counters()) json["events"][name] = counter->count();
  return json.dump(1) + "\n";
}

}  // namespace cortado
