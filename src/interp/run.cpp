#include "interp/run.h"

#include <bit>

#include "support/format.h"

namespace cortado {
namespace {

using PairTable = std::array<std::array<bool, kOpCount>, kOpCount>;

constexpr PairTable kIsFrequent = [] {
  PairTable table{};
  using enum Op;
#define PAIRS(first, ...) \
  for (const Op second : {__VA_ARGS__}) table[static_cast<size_t>(first)][static_cast<size_t>(second)] = true;
#include "interp/frequent_pairs.def"
#undef PAIRS
  return table;
}();

// Drops what makes no difference to the machine code, so that more instructions share a handler.
Form essence_of(Form form) {
  if (form.op == Op::kUnlinked) return {Op::kUnlinked};
  const bool moves_whole_slot =
      form.op == Op::kMove || (has_effect(form.op, OpInfo::kCalls) && !form.has(Form::kAccessor));
  if (moves_whole_slot && form.type != BasicType::kVoid) form.type = BasicType::kLong;
  return form;
}

uint8_t inputs_that_read(const Instruction& instruction, Slot slot) {
  uint8_t inputs = 0;
  for (uint32_t i = 0; i < instruction.form.input_count && !instruction.has_input_list(); ++i) {
    if (instruction.inputs[i] == slot) inputs |= 1 << i;
  }
  return inputs;
}

}  // namespace

Run Run::of(Form form) { return {.forms = {essence_of(form)}, .length = 1}; }

Run Run::at(const SlotCode& code, uint32_t index) {
  Run run = of(code.instructions[index].form);
  for (; run.length < kLongest && index + 1 < code.size(); ++run.length, ++index) {
    const Instruction& previous = code.instructions[index];
    const Instruction& next = code.instructions[index + 1];
    // All that follows a switch waits for its key, so handing that over always pays.
    const bool hands_over_key = has_effect(next.form.op, OpInfo::kSwitches) &&
                                previous.form.op > Op::kUnlinkedCast &&
                                !has_effect(previous.form.op, OpInfo::kEndsFlow);
    if (!hands_over_key &&
        !kIsFrequent[static_cast<size_t>(previous.form.op)][static_cast<size_t>(next.form.op)])
      break;
    run.forms[run.length] = essence_of(next.form);
    if (code.origins[index].result_type != BasicType::kVoid)
      run.forwarded[run.length] = inputs_that_read(next, previous.result);
    // No register survives a call, and a reference in one would go stale in a slow path.
    const BasicType earlier = run.length > 1 ? code.origins[index - 1].result_type : BasicType::kVoid;
    if ((earlier == BasicType::kInt || earlier == BasicType::kLong) &&
        !has_effect(previous.form.op, OpInfo::kCalls) && previous.form.op != Op::kCallLeaf) {
      run.forwarded_past[run.length] =
          inputs_that_read(next, code.instructions[index - 1].result) & ~run.forwarded[run.length];
    }
  }
  return run;
}

uint32_t Run::hash() const {
  constexpr size_t kMultiplier = 0x9e3779b97f4a7c15;
  size_t sum = 0;
  for (uint32_t i = 0; i < length; ++i)
    sum = (sum + std::bit_cast<uint32_t>(forms[i]) + (size_t{forwarded[i]} << 32) +
           (size_t{forwarded_past[i]} << 40)) *
          kMultiplier;
  return static_cast<uint32_t>(sum >> 32);
}

std::string Run::name() const {
  std::string text = "interpreter:";
  for (uint32_t i = 0; i < length; ++i)
    text += fmt::format(" {}.{}", op_name(forms[i].op), java_name(forms[i].type));
  return text;
}

}  // namespace cortado
