// One instruction of slot code: three-address code whose operands are frame slots.
//
// Threads: linking rewrites an instruction while others may run it. It writes the operands, then
//          the form, then the handler, and never changes an operand that a linked form reads.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "classfile/types.h"

namespace cortado {

// Eight bytes of a frame, which hold one value of any type.
using Slot = uint16_t;

enum class Op : uint8_t {
#define OP(name, text, effects) k##name,
#include "slotcode/ops.def"
#undef OP
};

struct OpInfo {
  enum Effect : uint8_t { kJumps = 1, kSwitches = 2, kEndsFlow = 4, kCalls = 8 };

  static constexpr uint8_t kEffects[] = {
#define OP(name, text, effects) effects,
#include "slotcode/ops.def"
#undef OP
  };
};

inline constexpr size_t kOpCount = sizeof OpInfo::kEffects;

constexpr bool has_effect(Op op, OpInfo::Effect effect) {
  return (OpInfo::kEffects[static_cast<size_t>(op)] & effect) != 0;
}
std::string_view op_name(Op op);

// In the order of the `if` bytecodes, so each even one is followed by its negation.
enum class Condition : uint8_t { kEqual, kNotEqual, kLess, kGreaterOrEqual, kGreater, kLessOrEqual };

// The condition that holds with the operands swapped.
constexpr Condition mirrored(Condition condition) {
  using enum Condition;
  constexpr Condition kMirrored[] = {kEqual, kNotEqual, kGreater, kLessOrEqual, kLess, kGreaterOrEqual};
  return kMirrored[static_cast<size_t>(condition)];
}

template <typename T>
constexpr bool holds(Condition condition, T left, T right) {
  switch (condition) {
    case Condition::kEqual: return left == right;
    case Condition::kNotEqual: return left != right;
    case Condition::kLess: return left < right;
    case Condition::kGreaterOrEqual: return left >= right;
    case Condition::kGreater: return left > right;
    case Condition::kLessOrEqual: return left <= right;
  }
  return false;
}

// All that decides an instruction's machine code. Instructions of one form share a handler.
struct alignas(4) Form {
  enum Flag : uint8_t {
    kConditionMask = 7,
    kUnordered = 1 << 3,  // A branch is taken if an operand is NaN.
    kSecondary = 1 << 3,  // A type check needs the lookup cache.
    kAccessor = 1 << 3,   // The cached method only returns a field, whose type is the form's.
    kConstant = 1 << 4,   // After the input slots comes one more operand, the instruction's constant.
    kBackward = 1 << 5,   // A jump that closes a loop.
    kVolatile = 1 << 6,
    kReceiver = 1 << 7,  // The first input is a receiver, so null throws.
  };

  Op op;
  BasicType type = BasicType::kVoid;
  uint8_t input_count = 0;
  uint8_t flags = 0;

  bool operator==(const Form&) const = default;
  bool has(Flag flag) const { return (flags & flag) != 0; }
  Condition condition() const { return static_cast<Condition>(flags & kConditionMask); }
  void negate_condition() { flags ^= is_floating_point(type) ? 1 | kUnordered : 1; }
};

struct SwitchEntry {
  int32_t key;
  int32_t distance;  // In bytes, from the switch instruction.
};

// An input of an instruction that has too many to hold them itself.
struct ListedInput {
  Slot slot;
  uint16_t is_reference;
};

struct alignas(8) Instruction {
  static constexpr uint32_t kInlineInputs = 5;

  Form load_form() const { return std::atomic_ref(form).load(std::memory_order_acquire); }

  uint64_t constant() const { return detail | uint64_t{cache} << 32; }
  void set_constant(uint64_t bits) {
    detail = static_cast<uint32_t>(bits);
    cache = static_cast<uint32_t>(bits >> 32);
  }

  template <typename T>
  const T* at_distance(int32_t bytes) const {
    return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(this) + bytes);
  }
  // In rising order of key, and then the default.
  std::span<const SwitchEntry> switch_entries() const { return {at_distance<SwitchEntry>(link), detail + 1}; }

  // With more than kInlineInputs, inputs[1] and inputs[2] hold the distance to a list.
  bool has_input_list() const { return form.input_count > kInlineInputs; }
  const ListedInput* input_list() const {
    int32_t distance = 0;
    std::memcpy(&distance, &inputs[1], sizeof distance);
    return at_distance<ListedInput>(distance);
  }
  Slot input(uint32_t i) const { return has_input_list() ? input_list()[i].slot : inputs[i]; }

  uint32_t handler = 0;  // The interpreter's code for it.
  mutable Form form{};
  Slot result = 0;
  Slot inputs[kInlineInputs] = {};
  int32_t link = 0;
  uint32_t detail = 0;
  uint32_t cache = 0;
};

static_assert(sizeof(Instruction) == 32);

}  // namespace cortado
