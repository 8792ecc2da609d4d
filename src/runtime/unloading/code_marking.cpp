#include "runtime/unloading/code_marking.h"

#include <algorithm>

#include "runtime/execution/deoptimization.h"
#include "runtime/execution/installed_code.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"

namespace cortado {
namespace {

using State = CompiledMethod::State;

void for_each_compiled_frame(FunctionRef<void(const Frame&, CompiledMethod&)> action) {
  for (const Thread* thread : listed_threads()) {
    for_each_frame(*thread, [&](const Frame& frame) {
      if (frame.compiled() != nullptr) action(frame, *frame.compiled());
      return true;
    });
  }
}

// The VM may be allocating an instance of a class that only the code names.
bool is_in_vm_operation(const Frame& frame) {
  return frame.registers() != nullptr && frame.site().completes_instruction;
}

// Invalid code stays until its last frame has deoptimised.
void forget_unreached(CompiledMethod& code, Tracer& tracer) {
  if (!std::ranges::all_of(code.groups, &ClassGroup::is_reached)) code.groups = {};
  for (HeapRef& object : code.objects) {
    if (object != HeapRef::kNull && !tracer.update_if_reached(&object)) object = HeapRef::kNull;
  }
}

}  // namespace

void CodeMarking::start(RootVisitor& visitor, ReachedGroups& groups) {
  for_each_compiled_frame([&](const Frame& frame, CompiledMethod& code) {
    code.has_frames = true;
    for (const SlotLocation& location : code.locations_of(frame.site())) {
      if (location.kind == SlotLocation::Kind::kObject) visitor.visit(&code.objects[location.payload]);
    }
    if (!is_in_vm_operation(frame)) return;
    for (ClassGroup* group : code.groups) groups.reach(*group);
  });
  for (CompiledMethod* code : all_installed_code()) {
    if (code->state == State::kInUse || (code->state == State::kRetired && code->has_frames))
      waiting_.push_back(code);
  }
}

bool CodeMarking::trace(RootVisitor& visitor) {
  return 0 != std::erase_if(waiting_, [&](const CompiledMethod* code) {
           const bool is_alive = std::ranges::all_of(code->groups, &ClassGroup::is_reached);
           if (is_alive) code->visit_objects(visitor);
           return is_alive;
         });
}

void CodeMarking::finish(Tracer& tracer) {
  for (CompiledMethod* code : waiting_) invalidate(*code, RetireReason::kClassUnloaded);
  for_each_compiled_frame([&](const Frame& frame, CompiledMethod& code) {
    if (code.state != State::kInvalid) return;
    deoptimize_on_return(frame);
    forget_unreached(code, tracer);
  });
  free_unused_code();
}

}  // namespace cortado
