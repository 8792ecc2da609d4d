#include "classfile/bytecode_printer.h"

#include "support/format.h"
#include "support/modified_utf8.h"

namespace cortado {

std::string escaped(std::string_view modified_utf8) {
  constexpr std::string_view kSpecial = "\n\r\t\"\\";
  std::string text;
  for (const char c : to_utf8(modified_utf8)) {
    if (const size_t special = kSpecial.find(c); special != std::string_view::npos) {
      text += {'\\', "nrt\"\\"[special]};
    } else if (static_cast<unsigned char>(c) < ' ' || c == 0x7f) {
      text += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      text += c;
    }
  }
  return text;
}

namespace {

std::string entry_text(const ConstantPool& pool, CpIndex index) {
  constexpr std::string_view kReferenceKinds[] = {"getField",      "getStatic",        "putField",
                                                  "putStatic",     "invokeVirtual",    "invokeStatic",
                                                  "invokeSpecial", "newInvokeSpecial", "invokeInterface"};
  switch (pool.tag(index)) {
    case CpTag::kInteger: return fmt::format("{}", pool.int_value(index));
    case CpTag::kLong: return fmt::format("{}L", pool.long_value(index));
    case CpTag::kFloat: return fmt::format("{}f", pool.float_value(index));
    case CpTag::kDouble: return fmt::format("{}d", pool.double_value(index));
    case CpTag::kString: return fmt::format("\"{}\"", escaped(pool.string_text(index)));
    case CpTag::kClass: return escaped(pool.class_name(index).view());
    case CpTag::kMethodType: return escaped(pool.method_type(index).view());
    case CpTag::kMethodHandle: {
      const MethodHandleRef handle = pool.method_handle(index);
      return fmt::format("REF_{} {}", kReferenceKinds[static_cast<size_t>(handle.kind) - 1],
                         entry_text(pool, handle.member));
    }
    case CpTag::kDynamic:
    case CpTag::kInvokeDynamic: {
      const DynamicRef site = pool.dynamic(index);
      return escaped(fmt::format("#{}:{}:{}", site.bootstrap_index, site.name, site.descriptor));
    }
    default: {
      const MemberRef member = pool.member_ref(index);
      return escaped(fmt::format("{}.{}:{}", pool.class_name(member.holder), member.name, member.descriptor));
    }
  }
}

std::string switch_text(const SwitchTable& table) {
  std::string text = "{";
  for (size_t i = 0; i < table.size(); ++i) text += fmt::format("{}: {}, ", table[i].key, table[i].target());
  return text + fmt::format("default: {}}}", table.default_target());
}

std::string operand_text(const Bytecode& bytecode, const ConstantPool& pool) {
  using enum OperandFormat;
  switch (bytecode.info().operands) {
    case kLocal: return fmt::format("{}", bytecode.local_index());
    case kIncrement: return fmt::format("{}, {}", bytecode.local_index(), bytecode.immediate());
    case kByte:
    case kShort: return fmt::format("{}", bytecode.immediate());
    case kArrayType: return std::string(java_name(bytecode.element_type()));
    case kPoolByte:
    case kPool:
    case kInterfaceCall:
    case kDynamicCall: return entry_text(pool, bytecode.pool_index());
    case kMultiArray:
      return fmt::format("{}, {}", entry_text(pool, bytecode.pool_index()), bytecode.dimensions());
    case kBranch:
    case kWideBranch: return fmt::format("{}", bytecode.branch_target());
    case kTableSwitch:
    case kLookupSwitch: return switch_text(bytecode.switch_table());
    default: return "";
  }
}

}  // namespace

std::string to_text(const Bytecode& bytecode, const ConstantPool& pool) {
  const std::string operands = operand_text(bytecode, pool);
  return fmt::format("{}{}{}{}", bytecode.is_wide() ? "wide " : "", bytecode.info().name,
                     operands.empty() ? "" : " ", operands);
}

}  // namespace cortado
