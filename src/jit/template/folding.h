// Doing at compile time what constants and known types allow.
//
// Law: a fold keeps the instruction's exceptions and its effects on memory. So it applies only where
// the instruction provably has neither.
#pragma once

#include <optional>
#include <string_view>

#include "jit/template/operation.h"

namespace cortado {

// Rewrites the operation into a cheaper one with the same meaning, if there is one.
void simplify(Operation& operation);

// The result, if it is known without running the operation: a constant, or an input, with its id.
std::optional<SlotValue> fold(const Operation& operation);

// For a branch or a switch whose outcome is known, the distance to the instruction that follows.
// `original` is the instruction in its slot code.
std::optional<int32_t> fold_jump(const Operation& operation, const Instruction& original);

SlotValue fold_narrowing(const SlotValue& constant, BasicType type);

// Adds what is known of the result of an operation that has run, given what its first operand was.
void learn_result(const Operation& operation, const SlotValue& first, SlotValue& result);
void learn_declared_type(std::string_view descriptor, SlotValue& value);

}  // namespace cortado
