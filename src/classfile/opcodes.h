// What is known of each opcode without looking at its operands. The rows are in opcodes.def.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cortado {

enum class Opcode : uint8_t {
#define OPCODE(name, byte, operands, stack, effects) k_##name = byte,
#include "classfile/opcodes.def"
#undef OPCODE
};

// Opcodes are the bytes below this.
inline constexpr size_t kOpcodeCount = 202;

enum class OperandFormat : uint8_t {
  kNone,
  kImpliedLocal,   // iload_0 and the like.
  kLocal,          // A local's index; two bytes after `wide`.
  kIncrement,      // A local's index and a signed constant; two bytes each after `wide`.
  kByte,           // A signed constant.
  kShort,          // A signed constant.
  kArrayType,      // The code of a primitive type.
  kPoolByte,       // A one-byte pool index.
  kPool,           // A pool index.
  kInterfaceCall,  // A pool index, a count of argument slots and a zero.
  kDynamicCall,    // A pool index and two zeros.
  kMultiArray,     // A pool index and a count of dimensions.
  kBranch,
  kWideBranch,
  kTableSwitch,
  kLookupSwitch,
  kWide,
};

struct OpcodeInfo {
  enum Effect : uint8_t {
    kThrows = 1,    // May throw or, in the case of a call, pass an exception on.
    kEndsFlow = 2,  // Never continues with the next instruction.
    kReadsLocal = 4,
    kWritesLocal = 8,
  };

  constexpr OpcodeInfo(std::string_view mnemonic, OperandFormat format, std::string_view stack,
                       int effect_bits)
      : name(mnemonic),
        pops(stack == "*" ? "" : stack.substr(0, stack.find('>'))),
        pushes(stack == "*" ? "" : stack.substr(stack.find('>') + 1)),
        operands(format),
        length(length_of(format)),
        popped_slots(slots_of(pops)),
        pushed_slots(slots_of(pushes)),
        has_fixed_stack_effect(stack != "*"),
        effects(static_cast<uint8_t>(effect_bits)) {}

  constexpr bool can_throw() const { return (effects & kThrows) != 0; }
  constexpr bool falls_through() const { return (effects & kEndsFlow) == 0; }
  constexpr bool reads_local() const { return (effects & kReadsLocal) != 0; }
  constexpr bool writes_local() const { return (effects & kWritesLocal) != 0; }
  constexpr bool is_branch() const {
    return operands == OperandFormat::kBranch || operands == OperandFormat::kWideBranch;
  }
  constexpr bool is_switch() const {
    return operands == OperandFormat::kTableSwitch || operands == OperandFormat::kLookupSwitch;
  }

  std::string_view name;
  std::string_view pops;  // In the letters of opcodes.def.
  std::string_view pushes;
  OperandFormat operands;
  uint8_t length;  // Zero if it varies.
  uint8_t popped_slots;
  uint8_t pushed_slots;
  bool has_fixed_stack_effect;
  uint8_t effects;

 private:
  static constexpr uint8_t slots_of(std::string_view letters) {
    uint8_t slots = 0;
    for (const char letter : letters) slots += letter == 'J' || letter == 'D' ? 2 : 1;
    return slots;
  }

  static constexpr uint8_t length_of(OperandFormat format) {
    using enum OperandFormat;
    switch (format) {
      case kNone:
      case kImpliedLocal: return 1;
      case kLocal:
      case kByte:
      case kArrayType:
      case kPoolByte: return 2;
      case kIncrement:
      case kShort:
      case kPool:
      case kBranch: return 3;
      case kMultiArray: return 4;
      case kInterfaceCall:
      case kDynamicCall:
      case kWideBranch: return 5;
      default: return 0;
    }
  }
};

extern const OpcodeInfo kOpcodeInfos[kOpcodeCount];

inline const OpcodeInfo& opcode_info(Opcode opcode) { return kOpcodeInfos[static_cast<size_t>(opcode)]; }
inline std::string_view opcode_name(Opcode opcode) { return opcode_info(opcode).name; }

constexpr bool is_invoke(Opcode opcode) {
  return opcode >= Opcode::k_invokevirtual && opcode <= Opcode::k_invokedynamic;
}
constexpr bool is_return(Opcode opcode) { return opcode >= Opcode::k_ireturn && opcode <= Opcode::k_return; }

}  // namespace cortado
