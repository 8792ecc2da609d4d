// Slot code as text, for tests and for people.
#pragma once

#include <string>

#include "slotcode/slot_code.h"

namespace cortado {

// One line for each instruction: `3: s2 = add.int s0, 1`.
std::string to_text(const SlotCode& code);
// One of those lines, without its end.
std::string to_text(const SlotCode& code, uint32_t index);

}  // namespace cortado
