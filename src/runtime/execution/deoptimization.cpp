#include "runtime/execution/deoptimization.h"

#include <ranges>
#include <vector>

#include "object/class.h"
#include "runtime/observer.h"
#include "runtime/recent_events.h"

namespace cortado {
namespace {

template <typename T>
T& word_at(std::byte* sp, int32_t offset) {
  return *reinterpret_cast<T*>(sp + offset);
}

}  // namespace

void report_trap(CompiledMethod& code, const Activation& place, TrapReason reason) {
  record_event(RecentEvent::Kind::kTrapped, place.method->holder->name.view(), place.method->name.view(),
               static_cast<uint8_t>(reason));
  notify(&Observer::on_trap, TrapEvent{code, place.scope, place.index, reason});
  engines.tiering->on_trap(code);
}

Continuation deoptimize(const Frame& frame, const Activation& activation) {
  const CompiledMethod& code = *frame.compiled();

  // The new frames overlap the old one, so everything is read first.
  std::vector<std::pair<uint32_t, uint64_t>> values;
  for (const SlotLocation& location : code.locations_of(frame.site())) {
    values.emplace_back(location.slot, frame.value_at(location));
  }
  std::vector<Activation> chain{activation};
  while (chain.back().scope != 0) chain.push_back(frame.caller_of(chain.back()));

  std::byte* sp = frame.sp() + code.frame_size + FrameLayout::kReturnAddressSize;
  for (const Activation& each : chain | std::views::reverse) {
    sp -= FrameLayout::kReturnAddressSize + each.code().frame_size();
    word_at<uint32_t>(sp, FrameLayout::kSavedInstruction) = low_address(&each.instruction());
    word_at<uint32_t>(sp, FrameLayout::kMethod) = low_address(each.method);
    const uint32_t first_slot = code.scopes[each.scope].first_slot;
    for (const auto& [slot, value] : values) {
      const uint32_t own_slot = slot - first_slot;
      if (own_slot < each.code().slot_count)
        word_at<uint64_t>(sp, FrameLayout::slot_offset(own_slot)) = value;
    }
    if (each.scope == activation.scope) break;
    const bool has_result = each.origin().result_type != BasicType::kVoid;
    word_at<uint64_t>(sp, -FrameLayout::kReturnAddressSize) =
        has_result ? engines.stubs.after_call : engines.stubs.after_void_call;
  }
  return {engines.stubs.interpret, sp};
}

Continuation deoptimize_with_result(const Frame& frame, uint64_t result) {
  const Activation finished = frame.innermost();
  const Continuation continuation = deoptimize(frame, {finished.method, finished.index + 1, finished.scope});
  if (finished.origin().result_type != BasicType::kVoid) {
    word_at<uint64_t>(continuation.sp, FrameLayout::slot_offset(finished.instruction().result)) = result;
  }
  return continuation;
}

void deoptimize_on_return(const Frame& frame) {
  if (frame.return_address() == engines.stubs.invalidated_return) return;
  frame.header(FrameLayout::kSavedInstruction) = static_cast<uint32_t>(frame.return_address());
  frame.return_address() = engines.stubs.invalidated_return;
}

}  // namespace cortado
