#include "probes/disassembler.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>

#include <cstdio>
#include <memory>

#include "support/format.h"

namespace cortado {

struct Disassembler::Zydis {
#define ZYDIS_FUNCTION(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
  void* find(const char* name) {
    void* function = dlsym(library, name);
    is_complete = is_complete && function != nullptr;
    return function;
  }

  void* library;
  bool is_complete = true;
  ZYDIS_FUNCTION(ZydisDecoderInit);
  ZYDIS_FUNCTION(ZydisDecoderDecodeFull);
  ZYDIS_FUNCTION(ZydisFormatterInit);
  ZYDIS_FUNCTION(ZydisFormatterSetProperty);
  ZYDIS_FUNCTION(ZydisFormatterFormatInstruction);
  ZYDIS_FUNCTION(ZydisMnemonicGetString);
  ZydisDecoder decoder{};
  ZydisFormatter formatter{};
#undef ZYDIS_FUNCTION
};

// The layout of Zydis's structures changes with its minor version, as its SONAME does.
const char* Disassembler::default_library() {
  static const std::string& name = *new std::string(fmt::format(
      "libZydis.so.{}.{}", ZYDIS_VERSION_MAJOR(ZYDIS_VERSION), ZYDIS_VERSION_MINOR(ZYDIS_VERSION)));
  return name.c_str();
}

const Disassembler* Disassembler::open(std::string& error, const char* library) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    error = fmt::format("Showing machine code needs the Zydis library (Debian's libzydis4.0): {}", dlerror());
    return nullptr;
  }
  auto zydis = std::make_unique<Zydis>(Zydis{handle});
  if (!zydis->is_complete) {
    error = fmt::format("{} lacks functions of Zydis", library);
    return nullptr;
  }
  zydis->ZydisDecoderInit(&zydis->decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  zydis->ZydisFormatterInit(&zydis->formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  const auto set = [&](ZydisFormatterProperty property, int64_t value) {
    zydis->ZydisFormatterSetProperty(&zydis->formatter, property, static_cast<ZyanUPointer>(value));
  };
  set(ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  set(ZYDIS_FORMATTER_PROP_IMM_SIGNEDNESS, ZYDIS_SIGNEDNESS_AUTO);
  set(ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE, ZYDIS_PADDING_DISABLED);
  set(ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_PADDING_DISABLED);
  set(ZYDIS_FORMATTER_PROP_IMM_PADDING, ZYDIS_PADDING_DISABLED);
  return new Disassembler(*zydis.release());
}

MachineInstruction Disassembler::decode(std::span<const uint8_t> bytes, uint64_t address) const {
  MachineInstruction result;
  ZydisDecodedInstruction decoded;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  if (!ZYAN_SUCCESS(
          zydis_.ZydisDecoderDecodeFull(&zydis_.decoder, bytes.data(), bytes.size(), &decoded, operands)))
    return result;
  result.length = decoded.length;
  std::snprintf(result.mnemonic, sizeof result.mnemonic, "%s",
                zydis_.ZydisMnemonicGetString(decoded.mnemonic));
  zydis_.ZydisFormatterFormatInstruction(&zydis_.formatter, &decoded, operands, decoded.operand_count_visible,
                                         result.text, sizeof result.text, address, nullptr);

  const uint64_t next = address + decoded.length;
  for (const ZydisDecodedOperand& operand : std::span(operands, decoded.operand_count_visible)) {
    if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE && operand.imm.is_relative != 0) {
      result.target = next + operand.imm.value.u;
    } else if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
      result.immediate = operand.imm.value.u;
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.mem.base == ZYDIS_REGISTER_RIP) {
      result.data_address = next + operand.mem.disp.value;
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      const bool has_base = operand.mem.base >= ZYDIS_REGISTER_RAX && operand.mem.base <= ZYDIS_REGISTER_R15;
      result.memory = {has_base ? operand.mem.base - ZYDIS_REGISTER_RAX : MachineInstruction::Memory::kNoBase,
                       operand.mem.index != ZYDIS_REGISTER_NONE, operand.mem.disp.value};
    }
  }
  return result;
}

}  // namespace cortado
