// The type of one local or stack slot during verification (JVMS 4.10.1.2).
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "classfile/types.h"
#include "support/symbol.h"

namespace cortado {

// One word: the symbol that names a class or array, or else an odd number.
class VerificationType {
 public:
  enum Kind : uint8_t {
    kTop,
    kInt,
    kFloat,
    kLong,
    kDouble,
    kUpperHalf,  // The second slot of a long or double.
    kNull,
    kUninitializedThis,
    kUninitialized,
    kNamed,
  };

  constexpr VerificationType(Kind kind = kTop) : bits_(uint64_t{kind} << 1 | 1) {}
  explicit VerificationType(Symbol class_or_array_name)
      : bits_(std::bit_cast<uint64_t>(class_or_array_name)) {}

  // The result of the `new` at `bci`.
  static VerificationType uninitialized(Bci bci) {
    VerificationType type(kUninitialized);
    type.bits_ |= uint64_t{raw(bci)} << kBciShift;
    return type;
  }
  // Integral types below long become int, and void becomes kTop.
  static VerificationType of_primitive(BasicType type);
  static VerificationType of_descriptor(std::string_view descriptor, SymbolOwner& symbols);

  bool operator==(const VerificationType&) const = default;

  Kind kind() const { return (bits_ & 1) != 0 ? static_cast<Kind>(bits_ >> 1 & 0xff) : kNamed; }
  bool takes_two_slots() const { return *this == kLong || *this == kDouble; }
  bool is_reference() const { return kind() >= kNull; }
  bool is_uninitialized() const { return kind() == kUninitializedThis || kind() == kUninitialized; }
  bool is_array() const { return kind() == kNamed && name().c_str()[0] == '['; }

  Symbol name() const { return std::bit_cast<Symbol>(bits_); }
  Bci new_bci() const { return static_cast<Bci>(bits_ >> kBciShift); }

  std::string to_string() const;

 private:
  static constexpr int kBciShift = 16;

  uint64_t bits_;
};

}  // namespace cortado
