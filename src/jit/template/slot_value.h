// What the compiler knows of a slot at one point of the code: where its value is, and what it is.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "object/class.h"
#include "runtime/execution/vm_calls.h"

namespace cortado {

// An index into SavedRegisters: the general registers, then the floating-point ones.
using Register = uint8_t;
inline constexpr Register kNoRegister = 0xff;
constexpr bool is_float_register(Register reg) { return reg >= SavedRegisters::kFirstFloat; }

struct SlotValue {
  static SlotValue unknown(BasicType type) { return {.type = type}; }
  static SlotValue number(BasicType type, uint64_t bits) {
    return {.type = type, .is_constant = true, .bits = bits};
  }
  // No collection happens while compiling, so a constant is the reference itself.
  static SlotValue object(HeapRef ref) {
    SlotValue value = number(BasicType::kReference, static_cast<uint32_t>(ref));
    if (ref == HeapRef::kNull) return value;
    value.learn_instance_of(*decode(ref)->cls());
    if (value.cls->is_array()) value.learn_least_length(static_cast<Array*>(decode(ref))->length());
    return value;
  }

  bool is_reference() const { return type == BasicType::kReference; }
  bool has_register() const { return reg != kNoRegister; }
  // The constant object, or null if the value is anything else.
  Object* constant_object() const {
    return is_constant && is_reference() ? decode(static_cast<HeapRef>(bits)) : nullptr;
  }
  int64_t signed_constant() const {
    return size_in_bytes(type) == 8 ? static_cast<int64_t>(bits) : static_cast<int32_t>(bits);
  }

  // For the result of an instanceof, the id of the value that was tested for `cls`. Otherwise zero.
  uint32_t tested_id() const {
    return type == BasicType::kInt && cls != nullptr && !is_constant ? static_cast<uint32_t>(bits) : 0;
  }

  void learn_instance_of(Class& exact) {
    cls = &exact;
    is_exact = is_non_null = true;
  }
  void learn_least_length(int64_t length) {
    least_length = static_cast<uint16_t>(std::clamp<int64_t>(length, least_length, UINT16_MAX));
  }
  void learn_subtype_of(Class& bound) {
    if (is_exact || (cls != nullptr && cls->is_subtype_of(bound))) return;
    cls = &bound;
    is_exact = bound.is_array() ? bound.component->is_primitive() : bound.flags.is_final();
  }
  // Keeps where the value is, unless that is nowhere but in the compiler's knowledge.
  void forget() { *this = {.id = id, .type = type, .reg = reg, .in_frame = in_frame, .slot = slot}; }
  // Of a constant. Keeps only what follows from the constant itself.
  void forget_checks() {
    const SlotValue bare = is_reference() ? object(static_cast<HeapRef>(bits)) : number(type, bits);
    is_non_null = bare.is_non_null;
    is_exact = bare.is_exact;
    least_length = bare.least_length;
    within = bare.within;
    cls = bare.cls;
  }

  uint32_t id = 0;  // Slots with the same one hold the same value.
  BasicType type = BasicType::kVoid;
  Register reg = kNoRegister;
  bool in_frame = false;
  bool is_constant = false;
  bool is_non_null = false;
  bool is_exact = false;          // If it is not null, `cls` is its class and not just a supertype.
  uint8_t stable_dimensions = 0;  // Of a constant array from a @Stable field.
  uint16_t slot = 0;
  uint16_t least_length = 0;         // Of an array.
  std::array<uint32_t, 2> within{};  // The ids of the last arrays that it has been a valid index of.
  Class* cls = nullptr;
  uint64_t bits = 0;
};

// The live slots in rising order. All snapshots for one place in the code have the same slots.
using Snapshot = std::span<SlotValue>;

}  // namespace cortado
