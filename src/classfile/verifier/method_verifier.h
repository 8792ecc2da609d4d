// Checks one method in a single pass over its instructions (JVMS 4.10.1.6).
//
// method_verifier.cpp follows control flow, instruction_rules.cpp holds the rules of instructions
// that name no member, and member_rules.cpp those of field accesses and calls.
#pragma once

#include <cstdint>
#include <vector>

#include "classfile/bytecode_reader.h"
#include "classfile/verifier/stack_map_table.h"
#include "classfile/verifier/type_frame.h"
#include "classfile/verifier/verify_context.h"
#include "support/function_ref.h"

namespace cortado {

class MethodVerifier {
 public:
  // Of the context's current method, which has code.
  explicit MethodVerifier(VerifyContext& context);

  Result<void> verify();

  // If set, it is shown the types before each instruction.
  const FunctionRef<void(Bci, const TypeFrame&)>* on_instruction = nullptr;

 private:
  struct Handler {
    Bci start;
    Bci end;
    VerificationType caught;
    const StackMapFrame* frame;
  };

  Result<void> find_instructions();
  bool is_boundary(size_t offset) const {
    return offset < instruction_starts_.size() && instruction_starts_[offset];
  }
  Result<void> check_local_variable_table();
  Result<void> prepare_handlers();
  Result<void> check_handlers(Bci bci);
  Result<void> check_jump(int64_t offset);
  Result<void> check_switch(Bytecode bytecode);

  Result<void> check_instruction(Bytecode bytecode);
  Result<void> apply_stack_effect(const OpcodeInfo& info);
  Result<void> check_local_access(Bytecode bytecode);
  Result<void> check_constant(Bytecode bytecode);
  Result<VerificationType> pop_array(std::string_view element_letters);
  Result<void> check_array_access(Bytecode bytecode);
  Result<void> check_return(const OpcodeInfo& info);
  Result<Symbol> class_operand(Bytecode bytecode);
  Result<void> check_new(Bytecode bytecode);
  Result<void> check_new_array(Bytecode bytecode);

  Result<void> check_field_access(Bytecode bytecode);
  Result<void> check_call_operands(Bytecode bytecode);
  Result<void> check_call(Bytecode bytecode);
  Result<void> check_constructor_call(Bytecode bytecode, const MemberRef& constructor);
  Result<void> check_special_holder(CpIndex method);
  Result<void> check_protected_access(const MemberRef& member, VerificationType receiver);

  VerifyContext& context_;
  const ConstantPool& pool_;
  const Code& code_;
  const DescriptorTypes& method_types_;
  std::vector<bool> instruction_starts_;
  StackMapTable stack_maps_;
  TypeFrame frame_;

  std::vector<Handler> waiting_handlers_;  // The next to start is last.
  std::vector<Handler> active_handlers_;
  uint32_t version_that_fits_handlers_ = 0;
};

}  // namespace cortado
