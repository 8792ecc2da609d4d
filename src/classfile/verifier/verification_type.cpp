#include "classfile/verifier/verification_type.h"

#include "classfile/descriptor.h"

namespace cortado {

VerificationType VerificationType::of_primitive(BasicType type) {
  switch (computational_type(type)) {
    case BasicType::kInt: return kInt;
    case BasicType::kFloat: return kFloat;
    case BasicType::kLong: return kLong;
    case BasicType::kDouble: return kDouble;
    default: return kTop;
  }
}

VerificationType VerificationType::of_descriptor(std::string_view descriptor, SymbolOwner& symbols) {
  const BasicType type = basic_type_of(descriptor[0]);
  if (type != BasicType::kReference) return of_primitive(type);
  return VerificationType(symbols.intern(class_name_in(descriptor)));
}

std::string VerificationType::to_string() const {
  constexpr const char* kNames[] = {
      "top", "int", "float", "long", "double", "half of a long or double", "null", "uninitializedThis"};
  if (kind() == kNamed) return fmt::format("'{}'", name());
  if (kind() == kUninitialized) return fmt::format("uninitialized({})", new_bci());
  return kNames[kind()];
}

}  // namespace cortado
