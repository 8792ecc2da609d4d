// What a template knows of the instruction it emits. The interpreter's operands come from the
// instruction stream at run time; the compiler's are registers and constants that it knows.
//
// Asking for an operand may itself emit code, so a template asks only where all its paths have met,
// and for its result only after its last slow path. It leaves inputs unchanged.
// An int or a reference in a register is zero-extended, and must be so as a result.
#pragma once

#include <optional>

#include "runtime/execution/vm_calls.h"
#include "slotcode/instruction.h"
#include "x86/conventions.h"

namespace cortado {

class Class;

class Operands {
 public:
  virtual Form form() const = 0;
  BasicType type() const { return form().type; }

  // Operands are numbered from zero; the instruction's constant, if it has one, is the last.
  virtual Gp use(uint32_t i) = 0;
  virtual Gp use_non_null(uint32_t i) = 0;
  virtual Xmm use_float(uint32_t i) = 0;
  // A register of the type's class and size, memory, or for integers an immediate of 32 bits.
  virtual Operand use_any(uint32_t i, BasicType type) = 0;

  // What the compiler may know. An int is sign-extended; of references, only null is a constant.
  virtual std::optional<int64_t> constant(uint32_t /*i*/) const { return std::nullopt; }
  virtual bool is_non_null(uint32_t /*i*/) const { return false; }
  virtual const Class* exact_class(uint32_t /*i*/) const { return nullptr; }

  // Whether operand 1 may lie outside the array that operand 0 is. If so, the template must check it.
  virtual bool needs_bounds_check() { return true; }

  // The result's register, which may be that of an input: write it only after reading those.
  virtual Gp define() = 0;
  virtual Xmm define_float() = 0;
  // The same, holding operand `i` at first. The other operands stay intact.
  virtual Gp define_from(uint32_t i) = 0;
  virtual Xmm define_float_from(uint32_t i) = 0;

  // Words of the instruction, as an immediate or as memory.
  Operand link() const { return word(offsetof(Instruction, link)); }
  Operand detail() const { return word(offsetof(Instruction, detail)); }
  Operand cache() const { return word(offsetof(Instruction, cache)); }

  // A label that makes the call, and then goes on at `resume` with its value in rax.
  virtual Label slow_path(VmCall call, const Operand& first = {}, const Operand& second = {},
                          const Label& resume = {}) = 0;
  // A label for when the instruction is not linked for what it has met.
  virtual Label relink() = 0;

  // Calls the method in eax with the inputs, and with the appendix in rdx if the form has one.
  virtual void call_method() = 0;
  // Copies all inputs to the thread's `arguments`, by way of rcx alone.
  virtual void store_arguments() = 0;
  // Before a call of C++ that reaches no safepoint. The inputs survive it, but not their registers.
  virtual void prepare_leaf_call() = 0;
  // Calls the native method in eax with the stored arguments.
  virtual void call_native() = 0;

  virtual void branch(CondCode taken) = 0;
  virtual void jump() = 0;
  virtual void jump_by_key() = 0;
  // Returns rax to the caller.
  virtual void leave() = 0;

 protected:
  ~Operands() = default;

  virtual Operand word(size_t offset) const = 0;
};

}  // namespace cortado
