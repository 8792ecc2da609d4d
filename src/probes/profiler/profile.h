// The samples so far, and the names of what they mention.
#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "probes/profiler/call_tree.h"
#include "probes/profiler/leaf_samples.h"

namespace cortado {

class StackSample;

// A step in words, all of them UTF-8.
struct NamedStep {
  auto operator<=>(const NamedStep&) const = default;

  std::string_view kind;
  std::string holder{};
  std::string name{};
  std::string descriptor{};
  std::string file{};
  int32_t line = 0;
};

class Profile {
 public:
  struct Summary {
    std::string_view unit;  // Of the weights and the interval.
    int64_t interval;
    int64_t process_cpu_nanos;
  };

  // Both are async-signal-safe.
  uint32_t most_frames() const;
  void add(const StackSample& sample, uint64_t weight);

  // For the rest, no class may be unloaded meanwhile.

  // Replaces the addresses of the methods and classes that are about to be freed with their names.
  void name_unreached();
  LeafSamples leaf_samples() const;
  // In the format that docs/probes.md gives.
  void write_json(std::FILE* file, const Summary& summary);

 private:
  static constexpr uint32_t kMostStackNodes = 1 << 20;
  static constexpr uint32_t kMostInstructions = 1 << 18;

  uint32_t name_id_of(const Step& step);

  CallTree stacks_{kMostStackNodes};
  CallTree instructions_{kMostInstructions};  // Stacks of one step.
  std::map<NamedStep, uint32_t> name_ids_;
  std::vector<const NamedStep*> names_;
};

}  // namespace cortado
