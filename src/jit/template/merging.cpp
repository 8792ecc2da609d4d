#include "jit/template/merging.h"

#include <algorithm>
#include <vector>

#include "support/flags.h"

namespace cortado {
namespace {

// The rest are left for the values that live within one turn of the loop.
constexpr uint32_t kLoopRegisters = 7;
constexpr uint32_t kLoopFloatRegisters = 10;

// Hands out registers so that slots share one only if they hold the same value.
class RegisterOwners {
 public:
  bool claim(const SlotValue& value, Register reg) {
    if ((taken_ >> reg & 1) != 0) return owners_[reg] == value.id;
    taken_ |= 1U << reg;
    owners_[reg] = value.id;
    return true;
  }

  Register claim_any(const SlotValue& value) {
    const uint32_t of_class = registers_of_class(is_floating_point(value.type));
    for (uint32_t bits = of_class & taken_; bits != 0; bits &= bits - 1) {
      if (owners_[std::countr_zero(bits)] == value.id) return static_cast<Register>(std::countr_zero(bits));
    }
    if ((of_class & ~taken_) == 0) return kNoRegister;
    const auto reg = static_cast<Register>(std::countr_zero(of_class & ~taken_));
    claim(value, reg);
    return reg;
  }

 private:
  uint32_t taken_ = 0;
  uint32_t owners_[SavedRegisters::kCount] = {};
};

// Returns whether both are the same value.
bool intersect(SlotValue& merged, const SlotValue& other) {
  merged.is_constant &= other.is_constant && merged.bits == other.bits;
  merged.in_frame &= other.in_frame;
  merged.is_non_null &= other.is_non_null;
  merged.is_exact &= other.is_exact && merged.cls == other.cls;
  merged.stable_dimensions =
      merged.is_constant ? std::min(merged.stable_dimensions, other.stable_dimensions) : 0;
  if (merged.cls != other.cls || merged.tested_id() != other.tested_id()) merged.cls = nullptr;
  merged.least_length = std::min(merged.least_length, other.least_length);
  if (merged.within != other.within) merged.within = {};
  return merged.id == other.id;
}

bool fits_in_instruction(const SlotValue& value) {
  return value.is_constant && !is_floating_point(value.type) && value.constant_object() == nullptr &&
         value.signed_constant() == static_cast<int32_t>(value.signed_constant());
}

}  // namespace

Snapshot merge(std::span<const Snapshot> edges, FrameState& state, Arena& arena) {
  const Snapshot model = *std::ranges::max_element(edges, {}, [](Snapshot edge) {
    return std::ranges::count_if(
        edge, [](const SlotValue& value) { return value.has_register() && !value.is_constant; });
  });
  const Snapshot merged = arena.copy<SlotValue>(model);
  RegisterOwners owners;
  for (size_t i = 0; i < merged.size(); ++i) {
    SlotValue& value = merged[i];
    bool is_same = true;
    for (const Snapshot edge : edges) is_same &= intersect(value, edge[i]);
    if (!is_same) value.id = state.new_id();
    if (value.is_constant || (value.has_register() && !owners.claim(value, value.reg)))
      value.reg = kNoRegister;
  }
  for (size_t i = 0; i < merged.size(); ++i) {
    SlotValue& value = merged[i];
    if (value.is_constant || value.has_register()) continue;
    if (!model[i].in_frame) value.reg = owners.claim_any(value);
    value.in_frame = !value.has_register();
  }
  return merged;
}

Snapshot plan_loop_header(Snapshot entry, const Loop& loop, uint32_t first_slot, FrameState& state,
                          Arena& arena) {
  const auto use_of = [&](const SlotValue* value) { return loop.use_of(value->slot - first_slot); };
  const Snapshot header = arena.copy<SlotValue>(entry);
  std::vector<SlotValue*> used;
  for (SlotValue& value : header) {
    const bool is_own = value.slot >= first_slot;
    if (is_own && (loop.is_open || use_of(&value).is_written)) {
      value.forget();
      value.id = state.new_id();
    }
    // A value that the loop leaves alone is stored once, here, rather than at a call in every turn.
    value.in_frame = !value.is_constant;
    value.reg = kNoRegister;
    if (is_own && use_of(&value).weight != 0 && !fits_in_instruction(value)) used.push_back(&value);
  }
  if (!flags().UseRegisters) return header;

  std::ranges::sort(used, std::greater(),
                    [&](const SlotValue* value) { return std::pair(use_of(value).weight, -value->slot); });
  uint32_t left[] = {kLoopRegisters, kLoopFloatRegisters};
  std::erase_if(used, [&](const SlotValue* value) {
    uint32_t& count = left[is_floating_point(value->type) ? 1 : 0];
    if (count == 0) return true;
    --count;
    return false;
  });
  RegisterOwners owners;
  for (SlotValue* value : used) {
    const Register current = entry[value - header.data()].reg;
    const bool suits = current != kNoRegister && is_float_register(current) == is_floating_point(value->type);
    if (suits && owners.claim(*value, current)) value->reg = current;
  }
  for (SlotValue* value : used) {
    if (!value->has_register()) value->reg = owners.claim_any(*value);
    if (use_of(value).is_written) value->in_frame = false;
  }
  return header;
}

}  // namespace cortado
