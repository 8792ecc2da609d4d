// Where the profiler found the innermost Java frame, for probes that annotate code.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

namespace cortado {

struct Method;

// Counts of samples. Time in a stub or a leaf function counts at its call; time in the VM counts nowhere.
struct LeafSamples {
  // By CompiledMethod::id and the offset from its entry, which for a call is that of its last byte.
  std::map<std::pair<uint32_t, uint32_t>, uint64_t> compiled;
  // By method and index in its slot code. Methods of unloaded classes are left out.
  std::map<std::pair<const Method*, uint32_t>, uint64_t> interpreted;
};

// For Observer::on_exit. Empty unless -XX:ProfileFile samples time.
LeafSamples leaf_samples();

}  // namespace cortado
