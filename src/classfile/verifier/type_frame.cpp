#include "classfile/verifier/type_frame.h"

#include <algorithm>
#include <array>

namespace cortado {

using enum VerificationType::Kind;

void TypeFrame::reset_to(const StackMapFrame& declared) {
  stack_.assign(declared.stack.begin(), declared.stack.end());
  if (declared.locals == nullptr || declared.locals != declared_locals_ ||
      declared.this_is_uninitialized != this_is_uninitialized_) {
    ++version_;
    locals_.resize(declared.locals == nullptr ? 0 : declared.locals->end_slot());
    locals_may_be_uninitialized_ = false;
    for (const DeclaredLocal* local = declared.locals; local != nullptr; local = local->previous) {
      locals_[local->slot] = local->type;
      if (local->type.takes_two_slots()) locals_[local->slot + 1] = kUpperHalf;
      locals_may_be_uninitialized_ |= local->type.is_uninitialized();
      local->fitting_version = version_;
    }
    declared_locals_ = declared.locals;
  }
  this_is_uninitialized_ = declared.this_is_uninitialized;
}

Result<void> TypeFrame::check_locals_fit(const StackMapFrame& target) {
  for (const DeclaredLocal* local = target.locals; local != nullptr && local->fitting_version != version_;
       local = local->previous) {
    const VerificationType actual = local->slot < locals_.size() ? locals_[local->slot] : kTop;
    if (!TRY(context_.is_assignable(actual, local->type))) {
      return context_.reject("Local {} holds {} but the stack map frame at offset {} expects {}", local->slot,
                             actual.to_string(), target.bci, local->type.to_string());
    }
    // Marking ahead of the previous links is safe: a failure among them ends verification.
    local->fitting_version = version_;
  }
  return {};
}

Result<void> TypeFrame::check_fits(const StackMapFrame& target, std::span<const VerificationType> stack) {
  if (stack.size() != target.stack.size()) {
    return context_.reject("The operand stack has {} slots but the stack map frame at offset {} expects {}",
                           stack.size(), target.bci, target.stack.size());
  }
  TRY(check_locals_fit(target));
  for (size_t i = 0; i < stack.size(); ++i) {
    if (!TRY(context_.is_assignable(stack[i], target.stack[i]))) {
      return context_.reject("Stack slot {} holds {} but the stack map frame at offset {} expects {}", i,
                             stack[i].to_string(), target.bci, target.stack[i].to_string());
    }
  }
  if (this_is_uninitialized_ && !target.this_is_uninitialized) {
    return context_.reject("The stack map frame at offset {} expects `this` to be initialized", target.bci);
  }
  return {};
}

Thrown TypeFrame::reject_operand(VerificationType actual, std::string_view expected) {
  return context_.reject("Bad type on operand stack: {} is not assignable to {}", actual.to_string(),
                         expected);
}

Result<VerificationType> TypeFrame::pop_reference() {
  const VerificationType type = TRY(pop_any());
  if (!type.is_reference()) return reject_operand(type, "a reference");
  return type;
}

Result<void> TypeFrame::shuffle(std::string_view before, std::string_view after) {
  if (stack_.size() < before.size()) return context_.reject("Operand stack underflow");
  std::array<VerificationType, 4> taken;
  const size_t base = stack_.size() - before.size();
  std::ranges::copy(std::span(stack_).subspan(base), taken.begin());
  // The stack is cut below the deepest slot, and below the slot that ends up deepest.
  if (taken[0] == kUpperHalf || (!after.empty() && taken[after[0] - 'a'] == kUpperHalf)) {
    return context_.reject("The instruction would split a long or double");
  }
  for (size_t i = 0; i < before.size(); ++i) {
    if (taken[i] == kTop) return reject_operand(kTop, "a value");
  }
  stack_.resize(base);
  for (const char letter : after) stack_.push_back(taken[letter - 'a']);
  if (stack_.size() > code_.max_stack) return context_.reject("Operand stack overflow");
  return {};
}

Result<VerificationType> TypeFrame::local(uint32_t slot) {
  if (slot >= code_.max_locals) return context_.reject("Illegal local variable number {}", slot);
  return slot < locals_.size() ? locals_[slot] : kTop;
}

Result<void> TypeFrame::set_local(uint32_t slot, VerificationType type) {
  const uint32_t end = slot + (type.takes_two_slots() ? 2 : 1);
  if (end > code_.max_locals) return context_.reject("Illegal local variable number {}", end - 1);
  if (end > locals_.size()) locals_.resize(end);
  if (locals_[slot] == type) return {};

  // Overwriting either half of a long or double spoils the other.
  if (locals_[slot] == kUpperHalf) locals_[slot - 1] = kTop;
  if (locals_[end - 1].takes_two_slots()) locals_[end] = kTop;
  locals_[end - 1] = kUpperHalf;
  locals_[slot] = type;
  locals_may_be_uninitialized_ |= type.is_uninitialized();
  locals_changed();
  return {};
}

bool TypeFrame::is_on_stack(VerificationType type) const {
  return std::ranges::find(stack_, type) != stack_.end();
}

void TypeFrame::replace(VerificationType uninitialized, VerificationType replacement) {
  std::ranges::replace(stack_, uninitialized, replacement);
  if (!locals_may_be_uninitialized_) return;
  std::ranges::replace(locals_, uninitialized, replacement);
  locals_may_be_uninitialized_ = std::ranges::any_of(locals_, &VerificationType::is_uninitialized);
  locals_changed();
}

}  // namespace cortado
