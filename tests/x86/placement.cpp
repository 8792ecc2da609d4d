#include "tests/x86/placement.h"

#include <algorithm>

#include "tests/classfile/class_builder.h"
#include "tests/x86/numbers.h"

namespace cortado {
namespace {

constexpr std::string_view kWitness = "java/lang/invoke/Witness";

// The locals after the parameters.
constexpr size_t kResult = 20;
constexpr size_t kScratch = 22;
constexpr size_t kFieldHolder = 24;
constexpr size_t kCopies = 26;
constexpr size_t kBystanders = kCopies + 2 * Placement::kMostOperands;

char prefix_of(char type) { return "ilfda"[std::string_view("IJFDL").find(type)]; }
std::string load(char type, size_t local) { return fmt::format(" {}load {} ", prefix_of(type), local); }
std::string store(char type, size_t local) { return fmt::format(" {}store {} ", prefix_of(type), local); }

std::string member(const std::string& name, char type) { return name + ":" + descriptor_of(type); }
std::string identity(char type) { return fmt::format("same:({0}){0}", descriptor_of(type)); }
std::string of_witness(std::string_view opcode, const std::string& named) {
  return fmt::format(" {} {}.{} ", opcode, kWitness, named);
}

std::string literal(char type, Value value) {
  switch (type) {
    case 'I': return constant(value.as_int());
    case 'J': return constant(value.as_long());
    case 'F': return constant(value.as_float());
    case 'D': return constant(value.as_double());
    default: return " aconst_null ";
  }
}

class Writer {
 public:
  Writer(const Placement& placement, std::string_view holder) : placement_(placement), holder_(holder) {}

  std::string write(std::string_view code, char result) {
    std::string text =
        bystanders_before_spill() + (placement_.spills_before ? spill() : "") + bystanders_after_spill();
    for (size_t i = 0; i < operands().size(); ++i) text += prepare(i);
    text += " first: nop ";
    for (size_t i = 0; i < operands().size(); ++i) text += push(i);
    const size_t local = placement_.overwritten ? local_of(*placement_.overwritten) : kResult;
    text += fmt::format(" {} {} last: nop {}", code, result != 'V' ? store(result, local) : "", report());
    const char returned = result == 'I' ? 'J' : result;
    text += result != 'V' ? load(returned, local) + prefix_of(returned) + "return" : "return";
    if (!placement_.has_handler) return text;
    return text + " caught: " + store('L', kScratch) + report() + load('L', kScratch) +
           "athrow .catch first last caught any";
  }

 private:
  const std::vector<PlacedOperand>& operands() const { return placement_.operands; }
  static std::string spill() { return of_witness("invokestatic", "spill:()V"); }

  size_t parameter(size_t index) const {
    size_t local = 0;
    for (size_t i = 0; i < index; ++i)
      local += operands()[i].type == 'J' || operands()[i].type == 'D' ? 2 : 1;
    return local;
  }
  size_t local_of(size_t i) const {
    const Source source = operands()[i].source;
    return source == Source::kRegister || source == Source::kMoved ? kCopies + 2 * i : parameter(i);
  }

  static std::string fetch_bystander(size_t i) {
    const char type = Placement::kCrowd[i];
    return of_witness("getstatic", member(bystander_field("in", i), type)) + store(type, kBystanders + 2 * i);
  }

  // In turn, they end up in the frame, in the frame and a register, and in a register.
  std::string bystanders_before_spill() const {
    std::string text;
    for (size_t i = 0; i < placement_.bystanders; ++i) text += i % 3 != 2 ? fetch_bystander(i) : "";
    return text;
  }
  std::string bystanders_after_spill() const {
    std::string text;
    for (size_t i = 0; i < placement_.bystanders; ++i) {
      const char type = Placement::kCrowd[i];
      if (i % 3 == 1) text += load(type, kBystanders + 2 * i) + store(type, kScratch);
      if (i % 3 == 2) text += fetch_bystander(i);
    }
    return text;
  }

  std::string prepare(size_t i) const {
    const char type = operands()[i].type;
    const std::string value = load(type, parameter(i));
    switch (operands()[i].source) {
      case Source::kRegister: return value + store(type, local_of(i));
      case Source::kRegisterAndFrame: return value + store(type, kScratch);
      case Source::kNonNull: return value + "invokevirtual java/lang/Object.getClass:()Ljava/lang/Class; pop";
      case Source::kLoaded:
        return of_witness("getstatic", member("instance", 'L')) + "dup" + store('L', kFieldHolder) + value +
               of_witness("putfield", member("held" + operand_field(type, i), type));
      default: return "";
    }
  }

  std::string push(size_t i) const {
    const PlacedOperand& operand = operands()[i];
    const char type = operand.type;
    switch (operand.source) {
      case Source::kConstant: return literal(type, operand.values[0].read());
      case Source::kStaticFinal:
        return fmt::format(" getstatic {}.{} ", holder_, member(operand_field(type, i), type));
      case Source::kSameSlot: return load(type, local_of(operand.twin));
      case Source::kMoved:
        return load(type, parameter(i)) + store(type, local_of(i)) + load(type, local_of(i));
      case Source::kLoaded:
        return load('L', kFieldHolder) +
               of_witness("getfield", member("held" + operand_field(type, i), type));
      case Source::kReturned: return load(type, parameter(i)) + of_witness("invokestatic", identity(type));
      default: return load(type, local_of(i));
    }
  }

  // The first bystanders report twice: from their registers, and from the frame.
  std::string report() const {
    const auto tell = [](std::string_view role, size_t i) {
      const char type = Placement::kCrowd[i];
      return load(type, kBystanders + 2 * i) +
             of_witness("putstatic", member(bystander_field(role, i), type));
    };
    std::string text;
    for (size_t i = 0; i < operands().size(); ++i) {
      const char type = operands()[i].type;
      if (operands()[i].outlives)
        text += load(type, local_of(i)) + of_witness("putstatic", member(operand_field(type, i), type));
    }
    for (size_t i = 0; i < placement_.bystanders; ++i) text += tell("out", i);
    if (placement_.bystanders == 0) return text;
    text += spill();
    for (size_t i = 0; i < Placement::kFewBystanders; ++i) text += tell("again", i);
    return text;
  }

  const Placement& placement_;
  std::string_view holder_;
};

}  // namespace

std::string descriptor_of(char type) { return type == 'L' ? "Ljava/lang/Object;" : std::string(1, type); }
std::string bystander_field(std::string_view role, size_t index) { return fmt::format("{}{}", role, index); }
std::string operand_field(char type, size_t index) { return fmt::format("{}{}", type, index); }

std::vector<uint8_t> witness_class() {
  std::string too_long_to_inline = "iconst_0 istore_2 ";
  for (int i = 0; i < 40; ++i) too_long_to_inline += "iinc 2 1 ";
  ClassBuilder builder(kWitness);
  builder.field(kAccStatic, member("instance", 'L'))
      .method(kAccStatic, "spill:()V", too_long_to_inline + "return");
  for (const char type : std::string_view("IJFDL")) {
    builder.method(kAccStatic, identity(type),
                   too_long_to_inline + load(type, 0) + prefix_of(type) + "return");
    for (size_t i = 0; i < Placement::kMostOperands; ++i)
      builder.field(kAccStatic, member(operand_field(type, i), type))
          .field(0, member("held" + operand_field(type, i), type));
  }
  for (size_t i = 0; i < Placement::kCrowd.size(); ++i) {
    for (const char* role : {"in", "out", "again"})
      builder.field(kAccStatic, member(bystander_field(role, i), Placement::kCrowd[i]));
  }
  return builder.bytes();
}

void PlacementDealer::place(Placement& placement, size_t index) {
  std::vector<Source>& deck = decks_[index];
  if (deck.empty()) {
    for (size_t i = 0; i < kSourceCount; ++i) deck.push_back(static_cast<Source>(i));
    std::ranges::shuffle(deck, random_);
  }
  PlacedOperand& operand = placement.operands[index];
  operand.source = deck.back();
  deck.pop_back();

  const Argument chosen = operand.values[random_() % operand.values.size()];
  const bool is_object = operand.type == 'L' && chosen.read().bits() != 0;
  if (operand.source == Source::kConstant && is_object) operand.source = Source::kStaticFinal;
  if (operand.source == Source::kNonNull && !is_object) operand.source = Source::kConstant;
  if (operand.is_fixed()) operand.values = {chosen};
  if (operand.source != Source::kSameSlot) return;

  // The twins can have only the values that suit both.
  for (operand.twin = 0; operand.twin < index; ++operand.twin) {
    PlacedOperand& twin = placement.operands[operand.twin];
    std::vector<Argument> common = twin.values;
    std::erase_if(common, [&](const Argument& one) {
      return std::ranges::none_of(
          operand.values, [&](const Argument& other) { return one.read().bits() == other.read().bits(); });
    });
    if (twin.type != operand.type || common.empty()) continue;
    if (!twin.has_local() && twin.source != Source::kSameSlot) twin.source = Source::kParameter;
    if (!twin.has_local()) continue;
    twin.values = common;
    operand.values = {common[0]};
    return;
  }
  operand.source = Source::kParameter;
}

Placement PlacementDealer::next() {
  Placement placement = plain_;
  for (size_t i = 0; i < placement.operands.size(); ++i) place(placement, i);
  const size_t target = random_() % (placement.operands.size() + 1);
  if (target < placement.operands.size() && placement.operands[target].has_local())
    placement.overwritten = target;
  placement.has_handler = random_() % 2 == 0;
  for (size_t i = 0; i < placement.operands.size(); ++i) {
    PlacedOperand& operand = placement.operands[i];
    // A moved operand has no value yet where the handler's range starts.
    const bool may_outlive =
        operand.has_local() && placement.overwritten != i && operand.source != Source::kMoved;
    operand.outlives = may_outlive && random_() % 2 == 0;
  }
  constexpr size_t kCounts[] = {0, Placement::kFewBystanders, Placement::kFewBystanders,
                                Placement::kCrowd.size()};
  placement.bystanders = kCounts[random_() % std::size(kCounts)];
  placement.spills_before = random_() % 4 != 0;
  placement.collects = random_() % 3 == 0;
  return placement;
}

std::string placed_code(const Placement& placement, std::string_view holder, std::string_view code,
                        char result) {
  return Writer(placement, holder).write(code, result);
}

}  // namespace cortado
