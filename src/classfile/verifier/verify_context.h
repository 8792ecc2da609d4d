// What the methods of one class share while they are verified: the subtype relation, the types of
// descriptors, and the verdict.
//
// Within the verifier, Thrown means that either the verdict is set or the hierarchy failed.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "classfile/verifier/verification_type.h"
#include "classfile/verifier/verifier.h"
#include "support/arena.h"

namespace cortado {

// A field's descriptor has only a result.
struct DescriptorTypes {
  std::span<const VerificationType> parameters;
  VerificationType result;  // kTop for void.
  uint32_t parameter_slots = 0;
};

class VerifyContext {
 public:
  VerifyContext(const ClassFile& verified, ClassHierarchy& classes);

  // A VerifyError or a ClassFormatError at the current place.
  template <typename... Args>
  Thrown reject(fmt::format_string<Args...> format, Args&&... args) {
    return reject_formatted(Verdict::Kind::kVerifyError, format, fmt::make_format_args(args...));
  }
  template <typename... Args>
  Thrown reject_format(fmt::format_string<Args...> format, Args&&... args) {
    return reject_formatted(Verdict::Kind::kClassFormatError, format, fmt::make_format_args(args...));
  }

  Result<bool> is_assignable(VerificationType from, VerificationType to) {
    if (from == to || to == VerificationType::kTop) return true;
    if (to.kind() != VerificationType::kNamed) return false;
    if (from.kind() != VerificationType::kNamed) return from == VerificationType::kNull;
    return is_name_assignable(from.name(), to.name());
  }

  const DescriptorTypes& types_of(Symbol descriptor);
  // Of the descriptor of a pool entry whose second item is a NameAndType; computed once.
  const DescriptorTypes& types_of_member(CpIndex index);

  const ClassFile& file;
  ClassHierarchy& hierarchy;
  const VerificationType this_type;
  SymbolOwner symbols;  // Names that are not in the pool by themselves.

  const MethodInfo* method = nullptr;
  std::optional<Bci> bci;
  Verdict verdict;

 private:
  [[gnu::cold]] Thrown reject_formatted(Verdict::Kind kind, fmt::string_view format, fmt::format_args args);
  Result<bool> is_name_assignable(Symbol from, Symbol to);

  Arena arena_;
  std::vector<const DescriptorTypes*> types_by_pool_index_;
};

}  // namespace cortado
