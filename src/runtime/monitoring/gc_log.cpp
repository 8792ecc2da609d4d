#include "runtime/monitoring/gc_log.h"

#include <unistd.h>

#include <string>

#include "runtime/heap/allocation.h"
#include "runtime/monitoring/memory_pools.h"
#include "support/flags.h"
#include "support/log.h"
#include "support/os.h"

namespace cortado {
namespace {

double in_millis(int64_t nanos) { return static_cast<double>(logged_nanos(nanos)) / 1e6; }
double in_seconds(int64_t nanos) { return static_cast<double>(logged_nanos(nanos)) / 1e9; }

struct Fill {
  Fill operator+(Fill other) const { return {used + other.used, capacity + other.capacity}; }

  size_t used;
  size_t capacity;
};

// Viewers expect capacities without the survivor space that stands empty.
struct Fills {
  explicit Fills(const PauseRecord::Usages& usages) {
    const auto fill_of = [&](Pool pool) {
      const SpaceUsage& usage = usages[static_cast<size_t>(pool)];
      return Fill{usage.used, pool == Pool::kSurvivor ? usage.committed / 2 : usage.committed};
    };
    eden = fill_of(Pool::kEden);
    from = fill_of(Pool::kSurvivor);
    old = fill_of(Pool::kOld);
    metaspace = fill_of(Pool::kMetaspace);
  }

  Fill young() const { return eden + from; }
  Fill heap() const { return young() + old; }

  Fill eden{};
  Fill from{};
  Fill old{};
  Fill metaspace{};
};

std::string change(Fill before, Fill after) {
  return fmt::format("{}K({}K)->{}K({}K)", before.used / KiB, before.capacity / KiB, after.used / KiB,
                     after.capacity / KiB);
}

void log_spaces(uint64_t number, int64_t nanos, const Fills& before, const Fills& after) {
  if (log_enabled(LogTag::kGcHeap)) {
    log_info_at(nanos, LogTag::kGcHeap, "GC({}) DefNew: {} Eden: {} From: {}", number,
                change(before.young(), after.young()), change(before.eden, after.eden),
                change(before.from, after.from));
    log_info_at(nanos, LogTag::kGcHeap, "GC({}) Tenured: {}", number, change(before.old, after.old));
  }
  // All metadata lies where compressed class pointers reach, which HotSpot calls class space.
  if (log_enabled(LogTag::kGcMetaspace)) {
    log_info_at(nanos, LogTag::kGcMetaspace, "GC({0}) Metaspace: {1} NonClass: {2} Class: {1}", number,
                change(before.metaspace, after.metaspace), change({}, {}));
  }
}

void log_pause(uint64_t number, const PauseRecord& record, int64_t end) {
  const PauseSummary& pause = record.summary;
  const int64_t start = pause.start_nanos;
  const bool is_full = pause.collection == Collection::kFull;
  const std::string title =
      fmt::format("GC({}) Pause {} ({})", number, is_full ? "Full" : "Young", pause.cause);
  log_info_at(start, LogTag::kGcStart, "{}", title);
  if (is_full) {
    log_info_at(pause.marked_nanos, LogTag::kGcPhases, "GC({}) Phase 1: Mark live objects {:.3f}ms", number,
                in_millis(pause.marked_nanos - start));
    log_info_at(pause.end_nanos, LogTag::kGcPhases, "GC({}) Phase 2: Move objects {:.3f}ms", number,
                in_millis(pause.end_nanos - pause.marked_nanos));
  }
  const Fills before(record.before);
  const Fills after(record.after);
  log_spaces(number, end, before, after);
  log_info_at(end, LogTag::kGc, "{} {}M->{}M({}M) {:.3f}ms", title, before.heap().used / MiB,
              after.heap().used / MiB, after.heap().capacity / MiB, in_millis(end - start));
  log_info_at(end, LogTag::kGcCpu, "GC({}) User={:.2f}s Sys={:.2f}s Real={:.2f}s", number,
              in_seconds(record.cpu.user_nanos), in_seconds(record.cpu.system_nanos),
              in_seconds(end - start));
}

void log_space_at_exit(std::string_view name, const SpaceBounds& space) {
  const auto start = static_cast<uintptr_t>(space.start - (flags().Deterministic ? heap_base : nullptr));
  log_info(LogTag::kGcHeapExit, "  {:4} space {}K, {:3}% used [{:#018x}, {:#018x}, {:#018x})", name,
           space.capacity / KiB, space.used * 100 / std::max<size_t>(space.capacity, 1), start,
           start + space.used, start + space.capacity);
}

}  // namespace

void log_heap_configuration() {
  // Viewers choose their parser by this line.
  log_info(LogTag::kGc, "Using Serial");
  if (!log_enabled(LogTag::kGcInit)) return;
  const auto [eden, survivor, old] = heap().usage();
  log_info(LogTag::kGcInit, "Version: {} (Cortado)", CORTADO_VERSION);
  log_info(LogTag::kGcInit, "CPUs: {} total, {} available", sysconf(_SC_NPROCESSORS_CONF), processor_count());
  log_info(LogTag::kGcInit, "Memory: {}M", physical_memory() / MiB);
  log_info(LogTag::kGcInit, "Large Page Support: {}",
           flags().UseTransparentHugePages ? "Enabled (Transparent)" : "Disabled");
  log_info(LogTag::kGcInit, "Compressed Oops: Enabled (Non-zero based)");
  log_info(LogTag::kGcInit, "Heap Initial Capacity: {}M",
           (eden.initial + survivor.initial + old.initial) / MiB);
  log_info(LogTag::kGcInit, "Heap Max Capacity: {}M", (eden.limit + survivor.limit + old.limit) / MiB);
}

void log_pauses(uint64_t first, int64_t release_nanos) {
  if (enabled_log_tags == 0) return;
  for (uint64_t number = first; const std::optional<PauseRecord> record = recent_pause(number); ++number) {
    log_pause(number, *record, number + 1 == pause_count() ? release_nanos : record->summary.end_nanos);
  }
}

void log_heap_at_exit() {
  if (!log_enabled(LogTag::kGcHeapExit)) return;
  const auto [eden, from, to, old] = heap().bounds();
  log_info(LogTag::kGcHeapExit, "Heap");
  log_info(LogTag::kGcHeapExit, " def new generation   total {}K, used {}K",
           (eden.capacity + from.capacity) / KiB, (eden.used + from.used) / KiB);
  log_space_at_exit("eden", eden);
  log_space_at_exit("from", from);
  log_space_at_exit("to", to);
  log_info(LogTag::kGcHeapExit, " tenured generation   total {}K, used {}K", old.capacity / KiB,
           old.used / KiB);
  log_space_at_exit(" the", old);
  const SpaceUsage metaspace = usage_of(Pool::kMetaspace);
  log_info(LogTag::kGcHeapExit, " Metaspace       used {}K, committed {}K", metaspace.used / KiB,
           metaspace.committed / KiB);
}

}  // namespace cortado
