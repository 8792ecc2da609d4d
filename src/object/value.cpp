#include "object/value.h"

namespace cortado {
namespace {

template <typename T>
T load(const void* address) {
  return *static_cast<const T*>(address);
}

template <typename T>
void store(void* address, uint64_t bits) {
  *static_cast<T*>(address) = static_cast<T>(bits);
}

}  // namespace

Value load_value(const void* address, BasicType type) {
  switch (type) {
    case BasicType::kBoolean: return int32_t{load<uint8_t>(address)};
    case BasicType::kByte: return int32_t{load<int8_t>(address)};
    case BasicType::kChar: return int32_t{load<uint16_t>(address)};
    case BasicType::kShort: return int32_t{load<int16_t>(address)};
    case BasicType::kInt:
    case BasicType::kFloat:
    case BasicType::kReference: return load<int32_t>(address);
    case BasicType::kLong:
    case BasicType::kDouble: return load<int64_t>(address);
    default: UNREACHABLE();
  }
}

void store_value(void* address, BasicType type, Value value) {
  switch (type) {
    // JVMS 6.5, putfield: only the lowest bit of a boolean is kept.
    case BasicType::kBoolean: store<uint8_t>(address, value.bits() & 1); break;
    case BasicType::kByte: store<uint8_t>(address, value.bits()); break;
    case BasicType::kChar:
    case BasicType::kShort: store<uint16_t>(address, value.bits()); break;
    case BasicType::kInt:
    case BasicType::kFloat: store<uint32_t>(address, value.bits()); break;
    case BasicType::kLong:
    case BasicType::kDouble: store<uint64_t>(address, value.bits()); break;
    case BasicType::kReference:
      store<uint32_t>(address, value.bits());
      dirty_card(static_cast<HeapRef*>(address));
      break;
    default: UNREACHABLE();
  }
}

}  // namespace cortado
