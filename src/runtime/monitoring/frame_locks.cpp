#include "runtime/monitoring/frame_locks.h"

#include <algorithm>

#include "runtime/execution/frame.h"
#include "slotcode/liveness.h"

namespace cortado {
namespace {

// Null unless the slot is one that the collector keeps up to date.
HeapRef object_in(const Frame& frame, const Activation& activation, Slot wanted) {
  uint64_t word = 0;
  if (const CompiledMethod* code = frame.compiled()) {
    const uint32_t slot = code->scopes[activation.scope].first_slot + wanted;
    for (const SlotLocation& location : code->locations_of(frame.site())) {
      if (location.slot == slot && location.is_reference) word = frame.value_at(location);
    }
  } else {
    const Moment moment = frame.registers() != nullptr ? Moment::kBefore : Moment::kInCall;
    activation.code().liveness().for_each_live(activation.index, moment, [&](Slot slot, bool is_reference) {
      if (slot == wanted && is_reference) word = frame.slot(slot);
    });
  }
  return static_cast<HeapRef>(word);
}

}  // namespace

std::vector<Slot> slots_to_unlock(const SlotCode& code, uint32_t index) {
  std::vector<Slot> slots;
  std::vector<uint32_t> queue;
  std::vector<bool> is_queued(code.size());
  const auto reach = [&](uint32_t next) {
    if (!is_queued[next]) queue.push_back(next);
    is_queued[next] = true;
  };
  reach(index);
  for (size_t done = 0; done != queue.size();) {
    const uint32_t at = queue[done++];
    const Instruction& instruction = code.instructions[at];
    const Op op = instruction.load_form().op;
    if (op == Op::kMonitorExit && std::ranges::count(slots, instruction.inputs[0]) == 0)
      slots.push_back(instruction.inputs[0]);
    if (op != Op::kMonitorEnter && !has_effect(op, OpInfo::kEndsFlow)) reach(at + 1);
    code.for_each_jump_target(at, reach);
    for (const CatchTarget& handler : code.handlers_of(at)) reach(handler.index);
  }
  return slots;
}

std::vector<HeapRef> objects_locked_by(const JavaFrame& frame) {
  std::vector<HeapRef> objects;
  if (frame.activation == nullptr) return objects;
  for (const Slot slot : slots_to_unlock(frame.activation->code(), frame.activation->index)) {
    const HeapRef object = object_in(*frame.frame, *frame.activation, slot);
    if (object != HeapRef::kNull) objects.push_back(object);
  }
  return objects;
}

}  // namespace cortado
