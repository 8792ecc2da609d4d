// Primitive values in and out of java.lang.Integer and its kin.
#pragma once

#include <optional>

#include "classfile/types.h"
#include "object/value.h"
#include "support/result.h"

namespace cortado {

class Thread;

struct Primitive {
  BasicType type;
  Value value;
};

// A new box for a primitive, the object itself for a reference, and null for void.
Result<Ref<Object>> box(Thread& thread, BasicType type, Value value);

// Empty for null and for any object that is not a box. Never collects.
std::optional<Primitive> unbox(Ref<Object> object);

// An identity or widening primitive conversion (JLS 5.1.2); empty if there is none.
std::optional<Value> widen(Primitive from, BasicType to);

// As core reflection converts. These raise IllegalArgumentException.
Result<Value> widen_argument(Thread& thread, std::optional<Primitive> from, BasicType to);
Result<Value> unbox_argument(Thread& thread, Handle<Object> argument, BasicType to);

}  // namespace cortado
