#include "jit/template/loops.h"

#include <algorithm>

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

void count_uses(const SlotCode& code, std::span<const Arrivals> arrivals, Loop& loop) {
  for (uint32_t index = loop.header; index <= loop.last; ++index) {
    const uint32_t weight = 1U << (kWeightShiftPerLevel * arrivals[index].depth);
    code.for_each_input(index, [&](Slot slot, bool) { loop.slots[slot].weight += weight; });
    if (code.origins[index].result_type == BasicType::kVoid) continue;
    Loop::SlotUse& result = loop.slots[code.instructions[index].result];
    result = {result.weight + weight, true};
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
    Loop& loop = *next++ = {header, header, false, arena.make_array<Loop::SlotUse>(code.slot_count)};
    for (uint32_t index = header; index <= loop.last; ++index) {
      loop.last = std::max(loop.last, arrivals[index].last_source);
      loop.is_open |= index != header && arrivals[index].first_source < header;
      arrivals[index].depth = std::min<uint8_t>(arrivals[index].depth + 1, kDeepestWeighted);
    }
    loop.outer = &loop == loops.data() ? nullptr : &loop - 1;
    while (loop.outer != nullptr && loop.outer->last < header) loop.outer = loop.outer->outer;
    for (const uint32_t entry : side_entries) loop.is_open |= entry > header && entry <= loop.last;
  }
  for (Loop& loop : loops) count_uses(code, arrivals, loop);
  return loops;
}

}  // namespace cortado
