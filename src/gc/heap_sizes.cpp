#include "gc/heap_sizes.h"

#include <algorithm>

#include "object/layout.h"
#include "support/bits.h"
#include "support/format.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr size_t kSmallestHeap = 2 * MiB;
constexpr size_t kSmallestYoung = 64 * KiB;
// The old generation can grow to the whole heap, and the young one needs addresses beside it.
constexpr size_t kLargestHeap = 31 * GiB;
constexpr size_t kUsableSpan = kMaxHeapSpan - 16 * MiB;
// Eden then fits in a last-level cache.
constexpr size_t kFirstYoung = 20 * MiB;

size_t or_default(size_t flag, size_t fallback) { return flag != 0 ? flag : fallback; }

size_t share_of(uint64_t memory, double percent) {
  return static_cast<size_t>(std::min(static_cast<double>(memory) * percent / 100, double{kLargestHeap}));
}

std::string find_contradiction(const Flags& settings, size_t max) {
  if (max < kSmallestHeap)
    return fmt::format("Too small maximum heap: -Xmx must be at least {}m", kSmallestHeap / MiB);
  if (settings.InitialHeapSize > max) {
    return "Initial heap size (-Xms) set to a larger value than the maximum heap size (-Xmx)";
  }
  if (settings.NewSize >= max) {
    return "The young generation (-Xmn, -XX:NewSize) must be smaller than the maximum heap size (-Xmx)";
  }
  if (settings.MaxNewSize != 0 && settings.NewSize > settings.MaxNewSize) {
    return "-XX:NewSize set to a larger value than -XX:MaxNewSize";
  }
  if (std::min(or_default(settings.NewSize, max), or_default(settings.MaxNewSize, max)) < kSmallestYoung) {
    return fmt::format("Too small young generation: -Xmn must be at least {}k", kSmallestYoung / KiB);
  }
  return {};
}

}  // namespace

std::optional<HeapSizes> choose_heap_sizes(const Flags& settings, uint64_t machine_memory,
                                           std::string& error) {
  const uint64_t memory = or_default(settings.MaxRAM, machine_memory);
  const size_t default_max =
      std::max({share_of(memory, settings.MaxRAMPercentage), settings.InitialHeapSize, 2 * settings.NewSize});
  const size_t asked_max = or_default(settings.MaxHeapSize, default_max);
  error = find_contradiction(settings, asked_max);
  if (!error.empty()) return std::nullopt;

  const size_t max = std::min(asked_max, kLargestHeap);
  const size_t young_by_ratio = std::max({max / (settings.NewRatio + 1), settings.NewSize, kSmallestYoung});
  const size_t max_young =
      std::min({or_default(settings.MaxNewSize, young_by_ratio), max - kSmallestYoung, kUsableSpan - max});
  const size_t initial_young = std::min(or_default(settings.NewSize, kFirstYoung), max_young);
  const size_t initial = or_default(
      settings.InitialHeapSize, std::max(share_of(memory, settings.InitialRAMPercentage), 2 * initial_young));
  return HeapSizes{
      .initial = align_up(std::clamp(initial, initial_young, max), page_size()),
      .max = align_up(max, page_size()),
      .initial_young = align_down(initial_young, page_size()),
      .max_young = align_down(max_young, page_size()),
  };
}

}  // namespace cortado
