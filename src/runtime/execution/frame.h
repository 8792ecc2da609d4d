// One frame of the native stack that runs Java code.
#pragma once

#include <cstddef>
#include <cstdint>

#include "code/compiled_method.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "runtime/threads/thread_context.h"
#include "slotcode/slot_code.h"

namespace cortado {

// A method and the instruction it is at. A compiled frame has one for each inlined call too.
struct Activation {
  Method* method;
  uint32_t index;
  uint32_t scope;

  SlotCode& code() const { return *method->slot_code.load(std::memory_order_relaxed); }
  Instruction& instruction() const { return code().instructions[index]; }
  const Origin& origin() const { return code().origins[index]; }
};

class Frame {
 public:
  explicit Frame(FrameAnchor anchor) : sp_(anchor.sp), registers_(anchor.registers) {
    auto pc = static_cast<CodeAddress>(return_address());
    if (pc == engines.stubs.invalidated_return) pc = header(FrameLayout::kSavedInstruction);
    is_entry_ = pc == engines.stubs.call_java_return;
    if (!code_cache->is_stub(pc)) {
      compiled_ = &CompiledMethod::containing(*code_cache, pc);
      site_ = &compiled_->site_at(pc);
    }
  }

  std::byte* sp() const { return sp_; }
  // Null unless the frame is in a VM call.
  SavedRegisters* registers() const { return registers_; }
  // The frame of call_java(), where C++ called Java. It runs no method.
  bool is_entry() const { return is_entry_; }
  CompiledMethod* compiled() const { return compiled_; }
  const Site& site() const { return *site_; }

  // The address at which this frame goes on when its callee returns.
  uint64_t& return_address() const { return reinterpret_cast<uint64_t*>(sp_)[-1]; }
  uint32_t& header(int32_t offset) const { return *reinterpret_cast<uint32_t*>(sp_ + offset); }
  uint64_t& slot(uint32_t index) const {
    return *reinterpret_cast<uint64_t*>(sp_ + FrameLayout::slot_offset(index));
  }

  Activation innermost() const {
    if (compiled_ != nullptr) return {compiled_->scopes[site_->scope].method, site_->index, site_->scope};
    Method* method = interpreted_method();
    const uint32_t distance = header(FrameLayout::kSavedInstruction) - method->first_instruction;
    return {method, static_cast<uint32_t>(distance / sizeof(Instruction)), 0};
  }
  // For an activation whose scope is not zero.
  Activation caller_of(const Activation& inlined) const {
    const Scope& scope = compiled_->scopes[inlined.scope];
    return {compiled_->scopes[scope.parent].method, scope.caller_index, scope.parent};
  }

  // For an entry frame, where the thread was before; its `sp` is null at the end of the stack.
  FrameAnchor caller() const {
    if (is_entry_) return *reinterpret_cast<FrameAnchor*>(sp_);
    const uint32_t size = compiled_ != nullptr ? compiled_->frame_size : interpreted_method()->frame_size;
    return {sp_ + size + FrameLayout::kReturnAddressSize, nullptr};
  }

  uint64_t value_at(const SlotLocation& location) const {
    switch (location.kind) {
      case SlotLocation::Kind::kFrame: return slot(location.slot);
      case SlotLocation::Kind::kRegister: return registers_->words[location.payload];
      case SlotLocation::Kind::kNumber: return compiled_->numbers[location.payload];
      case SlotLocation::Kind::kObject: return static_cast<uint32_t>(compiled_->objects[location.payload]);
    }
    UNREACHABLE();
  }

 private:
  Method* interpreted_method() const { return from_low_address<Method>(header(FrameLayout::kMethod)); }

  std::byte* sp_;
  SavedRegisters* registers_;
  CompiledMethod* compiled_ = nullptr;
  const Site* site_ = nullptr;
  bool is_entry_;
};

// Calls action(frame) for all but entry frames, from the top, for as long as it returns true.
template <typename Action>
void for_each_frame(const ThreadContext& thread, Action action) {
  for (FrameAnchor anchor = thread.anchor; anchor.sp != nullptr;) {
    const Frame frame(anchor);
    if (!frame.is_entry() && !action(frame)) return;
    anchor = frame.caller();
  }
}

}  // namespace cortado
