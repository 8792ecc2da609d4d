// What a run has counted, and the reports of it.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace cortado {

struct Allocated {
  void operator+=(const Allocated& other) {
    count += other.count;
    bytes += other.bytes;
  }

  uint64_t count = 0;
  uint64_t bytes = 0;
};

using CountsByName = std::map<std::string, uint64_t>;

// Names are UTF-8, and no count is zero.
struct Counts {
  CountsByName bytecodes;
  CountsByName pairs;
  CountsByName calls_by_kind;
  CountsByName calls_by_method;
  std::map<std::string, Allocated> allocations;
};

// These two add the EventCounters.
std::string to_json(const Counts& counts);
std::string full_report(const Counts& counts);

// Parts of the full report.
std::string bytecode_total(const Counts& counts);
std::string bytecode_histogram(const Counts& counts);
std::string pair_histogram(const Counts& counts);

}  // namespace cortado
