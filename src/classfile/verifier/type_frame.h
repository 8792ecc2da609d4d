// The types in the locals and on the operand stack before the instruction being checked.
//
// Invariant: kLong and kDouble are followed by kUpperHalf, which appears nowhere else.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "classfile/verifier/stack_map_table.h"
#include "classfile/verifier/verify_context.h"

namespace cortado {

class TypeFrame {
 public:
  explicit TypeFrame(VerifyContext& context) : context_(context), code_(*context.method->code) {}

  void reset_to(const StackMapFrame& declared);

  // Whether control may pass to `target` with this frame, or with its locals and another stack.
  Result<void> check_fits(const StackMapFrame& target) { return check_fits(target, stack_); }
  Result<void> check_fits(const StackMapFrame& target, std::span<const VerificationType> stack);

  // Changes whenever the locals do, so that a check on them need not be repeated.
  uint32_t version() const { return version_; }

  Result<void> push(VerificationType type) {
    stack_.push_back(type);
    if (type.takes_two_slots()) stack_.emplace_back(VerificationType::kUpperHalf);
    if (stack_.size() > code_.max_stack) return context_.reject("Operand stack overflow");
    return {};
  }
  // Pops one value, of one slot or two.
  Result<VerificationType> pop_any() {
    if (stack_.empty()) return context_.reject("Operand stack underflow");
    if (stack_.back() == VerificationType::kUpperHalf) stack_.pop_back();
    const VerificationType type = stack_.back();
    stack_.pop_back();
    return type;
  }
  Result<VerificationType> pop(VerificationType expected) {
    const VerificationType actual = TRY(pop_any());
    if (!TRY(context_.is_assignable(actual, expected))) return reject_operand(actual, expected.to_string());
    return actual;
  }
  // Initialised or not.
  Result<VerificationType> pop_reference();
  // Rearranges slots as opcodes.def spells it, such as "ab" to "bab".
  Result<void> shuffle(std::string_view before, std::string_view after);

  std::span<const VerificationType> stack() const { return stack_; }
  Result<VerificationType> local(uint32_t slot);
  Result<void> set_local(uint32_t slot, VerificationType type);

  bool is_on_stack(VerificationType type) const;
  // Replaces each copy of an uninitialised type.
  void replace(VerificationType uninitialized, VerificationType replacement);

  bool this_is_uninitialized() const { return this_is_uninitialized_; }
  void mark_this_initialized() { this_is_uninitialized_ = false; }

  [[gnu::cold]] Thrown reject_operand(VerificationType actual, std::string_view expected);

 private:
  Result<void> check_locals_fit(const StackMapFrame& target);
  void locals_changed() {
    ++version_;
    declared_locals_ = nullptr;
  }

  VerifyContext& context_;
  const Code& code_;
  std::vector<VerificationType> locals_;  // Those beyond the end are kTop.
  std::vector<VerificationType> stack_;
  const DeclaredLocal* declared_locals_ = nullptr;  // What the locals still equal, if known.
  uint32_t version_ = 1;
  bool this_is_uninitialized_ = false;
  bool locals_may_be_uninitialized_ = false;
};

}  // namespace cortado
