// Methods that one instruction of slot code replaces, in every tier.
#pragma once

#include <optional>

#include "object/method.h"
#include "slotcode/instruction.h"

namespace cortado {

// The instruction, without its inputs and result.
std::optional<Instruction> intrinsic_for(const Method& method);

}  // namespace cortado
