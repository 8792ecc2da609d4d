#include "jit/template/loops.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace cortado {
namespace {

// The edges into one instruction, apart from falling through.
struct Arrivals {
  uint32_t first_source = UINT32_MAX;
  uint32_t last_source = 0;
  bool is_header = false;
  uint8_t depth = 0;
};

constexpr uint8_t kDeepestWeighted = 5;
constexpr int kWeightShiftPerLevel = 3;

void count_uses(const SlotCode& code, std::span<const Arrivals> arrivals, std::span<Loop> loops,
                Arena& arena) {
  const std::span<Loop::SlotUse> by_slot = arena.make_array<Loop::SlotUse>(code.slot_count);
  std::vector<Slot> used;
  for (Loop& loop : loops) {
    for (uint32_t index = loop.header; index <= loop.last; ++index) {
      const auto count = [&](Slot slot, bool is_written) {
        Loop::SlotUse& use = by_slot[slot];
        if (use.weight == 0) used.push_back(slot);
        const uint64_t weight = use.weight + (uint64_t{1} << (kWeightShiftPerLevel * arrivals[index].depth));
        use = {static_cast<uint32_t>(std::min<uint64_t>(weight, UINT32_MAX)), slot,
               use.is_written || is_written};
      };
      code.for_each_input(index, [&](Slot slot, bool) { count(slot, false); });
      if (code.origins[index].result_type != BasicType::kVoid) count(code.instructions[index].result, true);
    }
    std::ranges::sort(used);
    const std::span<Loop::SlotUse> uses = arena.make_array<Loop::SlotUse>(used.size());
    std::ranges::transform(used, uses.begin(), [&](Slot slot) { return std::exchange(by_slot[slot], {}); });
    loop.uses = uses;
    used.clear();
  }
}

}  // namespace

std::span<Loop> find_loops(const SlotCode& code, std::span<const uint32_t> side_entries, Arena& arena) {
  if (!code.has_loops) return {};
  const std::span<Arrivals> arrivals = arena.make_array<Arrivals>(code.size());
  for (uint32_t source = 0; source < code.size(); ++source) {
    const auto note = [&](uint32_t target) {
      arrivals[target].first_source = std::min(arrivals[target].first_source, source);
      arrivals[target].last_source = source;
    };
    code.for_each_jump_target(source, [&](uint32_t target) {
      note(target);
      arrivals[target].is_header |= target <= source;
    });
    for (const CatchTarget& handler : code.handlers_of(source)) note(handler.index);
  }

  const std::span<Loop> loops =
      arena.make_array<Loop>(std::ranges::count(arrivals, true, &Arrivals::is_header));
  auto next = loops.begin();
  for (uint32_t header = 0; header < code.size(); ++header) {
    if (!arrivals[header].is_header) continue;
    Loop& loop = *next++ = {header, header, false};
    for (uint32_t index = header; index <= loop.last; ++index) {
      loop.last = std::max(loop.last, arrivals[index].last_source);
      loop.is_open |= index != header && arrivals[index].first_source < header;
      arrivals[index].depth = std::min<uint8_t>(arrivals[index].depth + 1, kDeepestWeighted);
    }
    loop.outer = &loop == loops.data() ? nullptr : &loop - 1;
    while (loop.outer != nullptr && loop.outer->last < header) loop.outer = loop.outer->outer;
    for (const uint32_t entry : side_entries) loop.is_open |= entry > header && entry <= loop.last;
  }
  count_uses(code, arrivals, loops, arena);
  return loops;
}

}  // namespace cortado
