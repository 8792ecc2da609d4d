#include "runtime/execution/probed_methods.h"

#include <algorithm>

#include "runtime/execution/frame.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

// The VM's own methods for method handles have no `info`, and are part of the call that names them.
bool is_counted(const Method& method) {
  return method_counter != nullptr && method.info != nullptr && method_counter->counts(method);
}

bool is_stepped(const Method& method) {
  return method_stepper != nullptr && method.info != nullptr && method.info->code != nullptr &&
         method_stepper->steps(method);
}

uint64_t bits_in(const Frame& frame, const Activation& activation, const FrameEntry& entry) {
  if (entry.is_constant || entry.type == BasicType::kVoid) return entry.bits;
  const CompiledMethod* code = frame.compiled();
  if (code == nullptr) return frame.slot(entry.slot);
  const auto locations = code->locations_of(frame.site());
  const auto found = std::ranges::find(locations, code->scopes[activation.scope].first_slot + entry.slot,
                                       &SlotLocation::slot);
  CHECK(found != locations.end());
  return frame.value_at(*found);
}

}  // namespace

bool is_probed(const Method& method) { return is_counted(method) || is_stepped(method); }

Probing probing_for(const Method& method) {
  return {is_counted(method) ? &method_counter->calls_of(method) : nullptr, is_stepped(method)};
}

void report_step(Thread& thread) {
  if (!method_stepper->is_listening()) return;
  const Frame frame(thread.anchor);
  const Activation activation = frame.innermost();
  const auto values_of = [&](std::span<const FrameEntry> entries) {
    std::vector<TypedValue> values;
    for (const FrameEntry& entry : entries)
      values.push_back({entry.type, Value::from_bits(bits_in(frame, activation, entry))});
    return values;
  };
  const StepPoint& point = StepPoint::of(activation.instruction());
  method_stepper->on_step(thread, {point.kind, *activation.method, activation.origin().bci,
                                   values_of(point.stack), values_of(point.locals)});
}

}  // namespace cortado
