// Walks a table of attributes, and reads those that every kind of declaration may have.
#pragma once

#include <cstdint>

#include "classfile/parser/parse_context.h"
#include "support/function_ref.h"

namespace cortado {

enum class Attribute : uint8_t {
#define ATTRIBUTE(name, places, since, how_often) k##name,
#include "classfile/parser/attributes.def"
#undef ATTRIBUTE
};

enum AttributePlace : uint8_t {
  kInClass = 1,
  kInInstanceField = 2,
  kInStaticField = 4,
  kInMethod = 8,
  kInCode = 16,
  kInRecordComponent = 32,
  kInField = kInInstanceField | kInStaticField,
  kInDeclaration = kInClass | kInField | kInMethod | kInRecordComponent,
};

// Must consume exactly the attribute's body.
using AttributeVisitor = FunctionRef<Result<void>(Attribute, ByteReader& body)>;

// Reads a count and that many attributes, and visits the ones that belong in `place`.
Result<void> for_each_attribute(ParseContext& context, ByteReader& in, AttributePlace place,
                                AttributeVisitor visit);

// Handles the signature, the annotations and the attributes that the VM has no use for.
Result<void> read_common_attribute(ParseContext& context, Attribute attribute, ByteReader& body,
                                   MemberInfo& declaration);

}  // namespace cortado
