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

// Always a new object. `type` is neither void nor a reference.
Result<Ref<Object>> box(Thread& thread, BasicType type, Value value);

// Empty for null and for any object that is not a box. Never collects.
std::optional<Primitive> unbox(Ref<Object> object);

// An identity or widening primitive conversion (JLS 5.1.2); empty if there is none.
std::optional<Value> widen(Primitive from, BasicType to);

}  // namespace cortado
