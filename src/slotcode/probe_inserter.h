// Adds a method's probes while it is being translated.
#pragma once

#include <vector>

#include "classfile/bytecode_reader.h"
#include "classfile/class_file.h"
#include "slotcode/code_builder.h"
#include "slotcode/operand_stack.h"
#include "slotcode/probing.h"

namespace cortado {

class ProbeInserter {
 public:
  ProbeInserter(const Probing& probing, CodeBuilder& code, OperandStack& stack, Arena& arena)
      : probing_(probing), code_(code), stack_(stack), arena_(arena) {}

  // The operand stack holds the parameters.
  void add_at_entry();
  void add_before(const Bytecode& bytecode);
  void add_before_throwing();

  // Tells each step its locals, which only the finished code's control flow can say.
  void describe_locals(const SlotCode& code, const Code& bytecode);

 private:
  void add_step(StepPoint::Kind kind, std::span<const FrameEntry> stack);

  Probing probing_;
  CodeBuilder& code_;
  OperandStack& stack_;
  Arena& arena_;
  std::vector<BasicType> parameter_types_;
};

}  // namespace cortado
