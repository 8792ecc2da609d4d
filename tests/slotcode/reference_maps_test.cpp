// The reference maps of java.base's methods against the verifier's types.
//
// The verifier says what kind of value each parameter and each bytecode gives. Those kinds flow forward
// through the slot code, and wherever a collection can happen, what the map leaves out is lost.

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>

#include "classfile/verifier/method_verifier.h"
#include "slotcode/liveness.h"
#include "slotcode/translator.h"
#include "support/symbols.h"
#include "tests/classfile/java_base.h"

namespace cortado {
namespace {

enum class Kind : uint8_t { kLost, kNumber, kReference };
using Kinds = std::vector<Kind>;

Kind kind_of(bool is_reference) { return is_reference ? Kind::kReference : Kind::kNumber; }

Kinds kinds_of(std::span<const VerificationType> types) {
  Kinds kinds;
  for (const VerificationType type : types) {
    if (type != VerificationType::kUpperHalf) kinds.push_back(kind_of(type.is_reference()));
  }
  return kinds;
}

// Whether the instruction's operands and result are just those of its bytecode, which may be references.
bool mirrors_bytecode(Op op) {
  return op == Op::kUnlinked || op == Op::kUnlinkedCast || op == Op::kArrayLoad || op == Op::kArrayStore ||
         op == Op::kArrayLength;
}

class MapChecker {
 public:
  MapChecker(VerifyContext& context, const SlotCode& code)
      : bytes_(context.method->code->bytes), code_(code), stacks_(bytes_.size()), before_(code.size()) {
    const auto record = [&](Bci bci, const TypeFrame& frame) { stacks_[raw(bci)] = kinds_of(frame.stack()); };
    const FunctionRef<void(Bci, const TypeFrame&)> on_instruction = record;
    MethodVerifier verifier(context);
    verifier.on_instruction = &on_instruction;
    CHECK(verifier.verify().ok());

    Kinds entry = kinds_of(context.types_of(context.method->descriptor).parameters);
    if (!context.method->flags.is_static()) entry.insert(entry.begin(), Kind::kReference);
    entry.resize(code.slot_count, Kind::kLost);
    flow_to(0, entry);
  }

  // Returns how many references the maps have named.
  size_t run() {
    while (!work_.empty() && !testing::Test::HasFailure()) {
      const uint32_t index = work_.back();
      work_.pop_back();
      step(index);
    }
    return references_;
  }

 private:
  void flow_to(uint32_t index, const Kinds& arriving) {
    std::optional<Kinds>& known = before_[index];
    Kinds merged = arriving;
    for (size_t slot = 0; known && slot < merged.size(); ++slot) {
      if ((*known)[slot] != merged[slot]) merged[slot] = Kind::kLost;
    }
    if (known == merged) return;
    known = merged;
    work_.push_back(index);
  }

  Kinds collect(const Kinds& kinds, uint32_t index, Moment moment) {
    Kinds kept(kinds.size(), Kind::kLost);
    code_.liveness().for_each_live(index, moment, [&](Slot slot, bool is_reference) {
      if (kinds[slot] != kind_of(is_reference))
        ADD_FAILURE() << "The map at " << index << " is wrong about slot " << slot;
      references_ += is_reference ? 1 : 0;
      kept[slot] = kinds[slot];
    });
    return kept;
  }

  Kind result_of(uint32_t index, const Kinds& inputs) const {
    const Form form = code_.instructions[index].form;
    if (mirrors_bytecode(form.op))
      return stacks_[raw(Bytecode(bytes_, code_.origins[index].bci).next_bci())].back();
    if (form.op == Op::kMove) return inputs.empty() ? kind_of(form.type == BasicType::kReference) : inputs[0];
    return kind_of(form.op == Op::kCatch || form.op == Op::kLoadRoot);
  }

  void step(uint32_t index) {
    const Instruction& instruction = code_.instructions[index];
    Kinds kinds = collect(*before_[index], index, Moment::kBefore);
    Kinds inputs;
    code_.for_each_input(index, [&](Slot slot, bool /*is_reference*/) { inputs.push_back(kinds[slot]); });
    ASSERT_EQ(std::ranges::count(inputs, Kind::kLost), 0)
        << "Instruction " << index << " reads what a map has left out";
    if (mirrors_bytecode(instruction.form.op)) {
      const Kinds& stack = stacks_[raw(code_.origins[index].bci)];
      const auto end = stack.end() - (instruction.form.has(Form::kConstant) ? 1 : 0);
      ASSERT_EQ(inputs, Kinds(end - std::ssize(inputs), end)) << "at instruction " << index;
    }

    if (instruction.form.op == Op::kUnlinked) kinds = collect(kinds, index, Moment::kInCall);
    for (const CatchTarget& handler : code_.handlers_of(index)) flow_to(handler.index, kinds);
    if (code_.origins[index].result_type != BasicType::kVoid) {
      kinds[instruction.result] = result_of(index, inputs);
      // The compiler's maps start from this.
      ASSERT_EQ(kinds[instruction.result], kind_of(code_.origins[index].result_type == BasicType::kReference))
          << "at instruction " << index;
    }
    code_.for_each_jump_target(index, [&](uint32_t target) { flow_to(target, kinds); });
    if (!has_effect(instruction.form.op, OpInfo::kEndsFlow)) flow_to(index + 1, kinds);
  }

  Bytes bytes_;
  const SlotCode& code_;
  std::vector<Kinds> stacks_;  // The verifier's, by bytecode index.
  std::vector<std::optional<Kinds>> before_;
  std::vector<uint32_t> work_;
  size_t references_ = 0;
};

TEST(ReferenceMaps, AgreeWithTheVerifierOnJavaBase) {
  intern_well_known_symbols();
  std::vector<Symbol> names = JavaBase::class_names();
  if (std::getenv("CORTADO_THOROUGH") == nullptr) {
    std::ranges::shuffle(names, std::mt19937(1));
    names.resize(500);
  }
  JavaBase classes;
  size_t methods = 0;
  size_t references = 0;
  for (const Symbol name : names) {
    const ClassFile& file = *classes.load(name);
    classes.set_verified(file);
    Arena arena;
    VerifyContext context(file, classes);
    for (const MethodInfo& method : file.methods) {
      if (method.code == nullptr) continue;
      context.method = &method;
      references +=
          MapChecker(context, *translate({method.descriptor, method.flags}, *method.code, file.pool, arena))
              .run();
      ++methods;
      ASSERT_FALSE(HasFailure()) << name.view() << '.' << method.name.view() << method.descriptor.view();
    }
  }
  RecordProperty("methods", static_cast<int>(methods));
  EXPECT_GT(methods, names.size());
  EXPECT_GT(references, methods);
}

}  // namespace
}  // namespace cortado
