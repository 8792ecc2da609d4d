#include "classfile/opcodes.h"

namespace cortado {

using enum OpcodeInfo::Effect;

constinit const OpcodeInfo kOpcodeInfos[kOpcodeCount] = {
#define OPCODE(name, byte, operands, stack, effects) {#name, OperandFormat::operands, stack, effects},
#include "classfile/opcodes.def"
#undef OPCODE
};

}  // namespace cortado
