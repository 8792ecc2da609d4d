// Which objects a frame has locked.
//
// Locking records nothing in the frame. Instead the answer is read off the code: whatever a frame has
// locked it will unlock, on its way on or in a handler, and the slot that it unlocks holds the object.
#pragma once

#include <cstdint>
#include <vector>

#include "object/layout.h"
#include "runtime/execution/stack_walk.h"
#include "slotcode/slot_code.h"

namespace cortado {

// The slots that may be unlocked from this instruction on without locking first, the nearest first.
std::vector<Slot> slots_to_unlock(const SlotCode& code, uint32_t index);

// The innermost lock comes first. The thread is stopped, or is the caller.
std::vector<HeapRef> objects_locked_by(const JavaFrame& frame);

}  // namespace cortado
