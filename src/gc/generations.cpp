#include "gc/generations.h"

#include <algorithm>

#include "support/bits.h"
#include "support/check.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

// Never accessible, so that a field access through null faults.
constexpr size_t kNullZone = kHugePageSize;

size_t survivor_size(size_t young) { return align_down(young / (flags().SurvivorRatio + 2), page_size()); }

}  // namespace

struct Generations::Ranges {
  std::span<std::byte> old;
  std::span<std::byte> eden;
  std::span<std::byte> low_survivor;
  std::span<std::byte> high_survivor;
};

std::unique_ptr<Generations> Generations::reserve(const HeapSizes& sizes) {
  const size_t old = align_up(sizes.max, kHugePageSize);
  const size_t survivor = align_up(std::max(survivor_size(sizes.max_young), page_size()), kHugePageSize);
  // A smaller young generation may round its survivors down further, which leaves more to eden.
  const size_t eden =
      align_up(sizes.max_young - 2 * survivor_size(sizes.max_young) + 2 * page_size(), kHugePageSize);
  const size_t span = kNullZone + old + eden + 2 * survivor;
  CHECK(span < kMaxHeapSpan);

  auto memory = std::make_unique<Reservation>(CardLayout::kTableSize + span);
  if (memory->start() == nullptr || !commit_memory(memory->start(), span / kCardSize)) return nullptr;
  heap_base = memory->start() + CardLayout::kTableSize;

  std::byte* next = heap_base + kNullZone;
  const auto take = [&next](size_t size) {
    const std::span range(std::exchange(next, next + size), size);
    prefer_huge_pages(range);
    return range;
  };
  std::unique_ptr<Generations> generations(
      new Generations({take(old), take(eden), take(survivor), take(survivor)}));
  generations->memory_ = std::move(memory);
  generations->limit_ = sizes.max;
  generations->resize_young(sizes.initial_young);
  generations->old_.resize(sizes.initial - sizes.initial_young);
  if (generations->capacity() != sizes.initial || !generations->object_starts_.is_usable()) return nullptr;
  return generations;
}

Generations::Generations(const Ranges& ranges)
    : span_(ranges.high_survivor.data() + ranges.high_survivor.size() - heap_base),
      old_(ranges.old),
      eden_(ranges.eden),
      low_survivor_(ranges.low_survivor),
      high_survivor_(ranges.high_survivor),
      object_starts_(kNullZone + ranges.old.size()) {}

void Generations::resize_young(size_t size) {
  const size_t survivor = survivor_size(size);
  eden_.resize(size - 2 * survivor);
  low_survivor_.resize(survivor);
  high_survivor_.resize(survivor);
}

}  // namespace cortado
