#include "slotcode/printer.h"

#include <bit>

#include "support/format.h"

namespace cortado {
namespace {

std::string constant_text(const Instruction& instruction) {
  const Op op = instruction.form.op;
  const bool is_int = op == Op::kArrayLoad || op == Op::kShl || op == Op::kShr || op == Op::kUshr;
  switch (is_int ? BasicType::kInt : instruction.form.type) {
    case BasicType::kFloat: return fmt::format("{}", std::bit_cast<float>(instruction.detail));
    case BasicType::kDouble: return fmt::format("{}", std::bit_cast<double>(instruction.constant()));
    case BasicType::kLong: return fmt::format("{}", static_cast<int64_t>(instruction.constant()));
    case BasicType::kReference: return "null";
    default: return fmt::format("{}", static_cast<int32_t>(instruction.detail));
  }
}

}  // namespace

std::string to_text(const SlotCode& code, uint32_t index) {
  constexpr std::string_view kConditions[] = {"==", "!=", "<", ">=", ">", "<="};
  const Instruction& instruction = code.instructions[index];
  const Form form = instruction.form;
  std::string line = fmt::format("{}: ", index);
  if (code.origins[index].result_type != BasicType::kVoid) line += fmt::format("s{} = ", instruction.result);
  line += op_name(form.op);
  if (form.type != BasicType::kVoid) line += fmt::format(".{}", java_name(form.type));

  const std::string between = form.op == Op::kBranch
                                  ? fmt::format(" {}{} ", form.has(Form::kUnordered) ? "?" : "",
                                                kConditions[static_cast<size_t>(form.condition())])
                                  : ", ";
  std::string_view separator = " ";
  const auto add_operand = [&](const std::string& text) {
    line.append(separator).append(text);
    separator = between;
  };
  code.for_each_input(index, [&](Slot slot, bool) { add_operand(fmt::format("s{}", slot)); });
  if (form.has(Form::kConstant)) add_operand(constant_text(instruction));
  code.for_each_jump_target(index, [&](uint32_t target) { line += fmt::format(" -> {}", target); });
  for (const CatchTarget& handler : code.handlers_of(index)) line += fmt::format(" catch {}", handler.index);
  return line;
}

std::string_view op_name(Op op) {
  constexpr std::string_view kNames[] = {
#define OP(name, text, effects) text,
#include "slotcode/ops.def"
#undef OP
  };
  return kNames[static_cast<size_t>(op)];
}

std::string to_text(const SlotCode& code) {
  std::string text;
  for (uint32_t index = 0; index < code.size(); ++index) text += to_text(code, index) + "\n";
  return text;
}

}  // namespace cortado
