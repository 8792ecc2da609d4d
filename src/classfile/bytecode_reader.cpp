#include "classfile/bytecode_reader.h"

#include "support/check.h"

namespace cortado {
namespace {

bool can_be_widened(uint8_t byte) {
  if (byte >= kOpcodeCount) return false;
  const OperandFormat operands = kOpcodeInfos[byte].operands;
  return operands == OperandFormat::kLocal || operands == OperandFormat::kIncrement;
}

bool switch_fits(Bytes code, size_t position) {
  const size_t first_word = (position + 4) & ~size_t{3};
  const bool is_dense = static_cast<Opcode>(code[position]) == Opcode::k_tableswitch;
  const size_t first_case = first_word + (is_dense ? 12 : 8);
  if (first_case > code.size()) return false;
  const SwitchTable table(code.data(), static_cast<Bci>(position));
  if (is_dense && table.low() > table.high()) return false;
  // A negative count of pairs becomes huge here.
  return table.size() <= (code.size() - first_case) / (is_dense ? 4 : 8);
}

}  // namespace

bool is_decodable(Bytes code, size_t position) {
  if (position >= code.size() || code[position] >= kOpcodeCount) return false;
  const OpcodeInfo& info = kOpcodeInfos[code[position]];
  if (info.is_switch()) return switch_fits(code, position);
  if (info.operands == OperandFormat::kWide &&
      (position + 1 == code.size() || !can_be_widened(code[position + 1]))) {
    return false;
  }
  return Bytecode(code, static_cast<Bci>(position)).length() <= code.size() - position;
}

int32_t Bytecode::immediate() const {
  using enum Opcode;
  const Opcode op = opcode();
  if (op == k_bipush) return static_cast<int8_t>(at_[1]);
  if (op == k_sipush) return load_s2(at_ + 1);
  if (op == k_iinc) return is_wide() ? load_s2(at_ + 4) : static_cast<int8_t>(at_[2]);
  DCHECK(op >= k_iconst_m1 && op <= k_dconst_1);
  for (const Opcode zero : {k_dconst_0, k_fconst_0, k_lconst_0}) {
    if (op >= zero) return static_cast<int>(op) - static_cast<int>(zero);
  }
  return static_cast<int>(op) - static_cast<int>(k_iconst_0);
}

}  // namespace cortado
