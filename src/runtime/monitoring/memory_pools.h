// The VM's memory as five pools, with their peaks and what recent collections did to them.
//
// Threads: pauses are recorded while the world is stopped, and any running thread may read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "gc/heap.h"
#include "support/os.h"

namespace cortado {

enum class Pool : uint8_t { kCodeCache, kMetaspace, kEden, kSurvivor, kOld };
inline constexpr std::array kPools = {Pool::kCodeCache, Pool::kMetaspace, Pool::kEden, Pool::kSurvivor,
                                      Pool::kOld};

// The limit of a pool that has none.
inline constexpr size_t kNoLimit = SIZE_MAX;

constexpr bool is_in_heap(Pool pool) { return pool >= Pool::kEden; }
constexpr bool is_collected_by(Pool pool, Collection collection) {
  return is_in_heap(pool) && (pool != Pool::kOld || collection == Collection::kFull);
}

SpaceUsage usage_of(Pool pool);
SpaceUsage peak_usage_of(Pool pool);
void reset_peak_usage(Pool pool);
// As the last collection of the pool left it; all zero before the first.
SpaceUsage usage_after_collection(Pool pool);

struct PauseRecord {
  using Usages = std::array<SpaceUsage, kPools.size()>;

  PauseSummary summary;
  Usages before;
  Usages after;
  ProcessTimes cpu;  // Spent in the pause; measured only for -Xlog:gc+cpu.
};

void record_pause_start();
void record_pause_end(const PauseSummary& summary);

std::optional<PauseRecord> last_pause(Collection collection);
// Pauses of both kinds are numbered together from zero. Only the latest few are kept.
uint64_t pause_count();
std::optional<PauseRecord> recent_pause(uint64_t number);

}  // namespace cortado
