// Bytecode that runs one operation with its operands in chosen places.
//
// Neither tier can be told where to keep a value, so the code around the operation brings that about:
// a call leaves everything in the frame, and a copy loads a register.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/execution/calls.h"

namespace cortado {

// Where an operand comes from.
enum class Source : uint8_t {
  kParameter,  // In the frame after a call, and otherwise where the caller put it.
  kRegister,
  kRegisterAndFrame,
  kConstant,
  kStaticFinal,  // A constant to the compiler alone.
  kNonNull,      // A reference that has been checked.
  kSameSlot,     // That of an earlier operand.
  // The result of the instruction before, which a superinstruction forwards.
  kMoved,
  kLoaded,
  kReturned,
};
inline constexpr size_t kSourceCount = static_cast<size_t>(Source::kReturned) + 1;

struct PlacedOperand {
  bool is_fixed() const { return source >= Source::kConstant && source <= Source::kNonNull; }
  bool has_local() const {
    return source <= Source::kRegisterAndFrame || source == Source::kNonNull || source == Source::kMoved;
  }

  char type;  // One of IJFDL.
  std::vector<Argument> values;
  Source source = Source::kParameter;
  size_t twin = 0;        // For kSameSlot.
  bool outlives = false;  // The operation must leave it intact.
};

struct Placement {
  // The types of other values that are live across the operation: few, or more than there are registers.
  static constexpr std::string_view kCrowd = "LLLIJDFJJJJJJJJJJDDDDDDDDDDDDDDD";
  static constexpr size_t kFewBystanders = 7;
  static constexpr size_t kMostOperands = 9;

  std::vector<PlacedOperand> operands;
  std::optional<size_t> overwritten;  // The operand whose slot takes the result.
  size_t bystanders = 0;
  bool spills_before = false;
  bool has_handler = false;
  bool collects = false;  // At the first allocation.
};

// In this package, code may call the method handle intrinsics. It can name only classes of java.base.
inline constexpr std::string_view kTrialPackage = "java/lang/invoke/";

std::string descriptor_of(char type);

// The class through whose static fields bystanders come and go, and operands that outlive go.
std::vector<uint8_t> witness_class();
std::string bystander_field(std::string_view role, size_t index);
std::string operand_field(char type, size_t index);

// Deals out sources so that each operand has had all of them before it gets one again.
class PlacementDealer {
 public:
  PlacementDealer(const Placement& plain, std::mt19937& random)
      : plain_(plain), random_(random), decks_(plain.operands.size()) {}

  Placement next();

 private:
  void place(Placement& placement, size_t index);

  const Placement& plain_;
  std::mt19937& random_;
  std::vector<std::vector<Source>> decks_;
};

// The body of a static method of `holder`, whose parameters are the operands. `code` stands between
// the only two nops. An int is returned as the long that its whole slot holds.
std::string placed_code(const Placement& placement, std::string_view holder, std::string_view code,
                        char result);

}  // namespace cortado
