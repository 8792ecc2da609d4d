// Primitive values between the form of frame slots and JNI's.
#pragma once

#include <jni.h>

#include <bit>

#include "classfile/types.h"
#include "object/value.h"

namespace cortado {

// Reads only the member of that type: native code may leave anything in the other bytes, and any
// value but zero is true.
inline Value to_value(jvalue primitive, BasicType type) {
  switch (type) {
    case BasicType::kBoolean: return primitive.z != JNI_FALSE ? 1 : 0;
    case BasicType::kByte: return int32_t{primitive.b};
    case BasicType::kChar: return int32_t{primitive.c};
    case BasicType::kShort: return int32_t{primitive.s};
    case BasicType::kInt: return primitive.i;
    case BasicType::kFloat: return primitive.f;
    case BasicType::kLong: return primitive.j;
    case BasicType::kDouble: return primitive.d;
    case BasicType::kReference:
    case BasicType::kVoid: break;
  }
  return {};
}

// On a little-endian machine, every member of the union starts at the slot's lowest bits.
inline jvalue to_jvalue(Value primitive) { return {.j = primitive.as_long()}; }

}  // namespace cortado
