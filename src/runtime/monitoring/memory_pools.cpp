#include "runtime/monitoring/memory_pools.h"

#include <algorithm>

#include "code/code_cache.h"
#include "object/method_area.h"
#include "runtime/heap/allocation.h"
#include "runtime/observer.h"
#include "runtime/recent_events.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "support/log.h"

namespace cortado {
namespace {

constexpr size_t kKeptPauses = 64;

constinit std::array<PauseRecord, kKeptPauses> recent{};
constinit uint64_t pauses = 0;
constinit std::array<std::optional<PauseRecord>, 2> last_of_kind;
constinit PauseRecord::Usages after_collection{};

constinit FutexLock peaks_lock;
constinit PauseRecord::Usages peaks{};

size_t index_of(Pool pool) { return static_cast<size_t>(pool); }

PauseRecord::Usages all_usages() {
  PauseRecord::Usages usages;
  std::ranges::transform(kPools, usages.begin(), usage_of);
  return usages;
}

ProcessTimes logged_cpu_times() { return log_enabled(LogTag::kGcCpu) ? process_times() : ProcessTimes{}; }

SpaceUsage raise_peak(Pool pool, const SpaceUsage& now) {
  const FutexLock::Guard guard(peaks_lock);
  SpaceUsage& peak = peaks[index_of(pool)];
  peak = {now.initial, std::max(peak.used, now.used), std::max(peak.committed, now.committed),
          std::max(peak.limit, now.limit)};
  return peak;
}

}  // namespace

SpaceUsage usage_of(Pool pool) {
  switch (pool) {
    case Pool::kCodeCache: {
      const size_t mapped = code_cache->capacity();
      return {mapped, code_cache->used(), mapped, mapped};
    }
    case Pool::kMetaspace: {
      // A chunk counts as used once an arena has it.
      const size_t committed = metaspace_committed();
      return {0, committed, committed, flags().MaxMetaspaceSize};
    }
    case Pool::kEden: return heap().usage().eden;
    case Pool::kSurvivor: return heap().usage().survivor;
    case Pool::kOld: return heap().usage().old;
  }
  UNREACHABLE();
}

// A heap pool only grows between pauses, so its peak is now or was at the start of one.
SpaceUsage peak_usage_of(Pool pool) { return raise_peak(pool, usage_of(pool)); }

void reset_peak_usage(Pool pool) {
  const FutexLock::Guard guard(peaks_lock);
  peaks[index_of(pool)] = {};
}

SpaceUsage usage_after_collection(Pool pool) { return after_collection[index_of(pool)]; }

void record_pause_start() {
  PauseRecord& record = recent[pauses % kKeptPauses];
  record.before = all_usages();
  record.cpu = logged_cpu_times();
  for (const Pool pool : kPools) raise_peak(pool, record.before[index_of(pool)]);
}

void record_pause_end(const PauseSummary& summary) {
  PauseRecord& record = recent[pauses++ % kKeptPauses];
  record.summary = summary;
  record.after = all_usages();
  const ProcessTimes now = logged_cpu_times();
  record.cpu = {now.user_nanos - record.cpu.user_nanos, now.system_nanos - record.cpu.system_nanos};
  last_of_kind[static_cast<size_t>(summary.collection)] = record;
  const bool is_full = summary.collection == Collection::kFull;
  record_event(is_full ? RecentEvent::Kind::kFullCollection : RecentEvent::Kind::kYoungCollection,
               summary.cause);
  notify(&Observer::on_pause, record);
  for (const Pool pool : kPools) {
    if (is_collected_by(pool, summary.collection))
      after_collection[index_of(pool)] = record.after[index_of(pool)];
  }
}

std::optional<PauseRecord> last_pause(Collection collection) {
  return last_of_kind[static_cast<size_t>(collection)];
}

uint64_t pause_count() { return pauses; }

std::optional<PauseRecord> recent_pause(uint64_t number) {
  if (number >= pauses || pauses - number > kKeptPauses) return std::nullopt;
  return recent[number % kKeptPauses];
}

}  // namespace cortado
