#include "jni/c_calls.h"

#include <mutex>
#include <string>
#include <unordered_map>

#include "classfile/descriptor.h"
#include "support/check.h"

namespace cortado {
namespace {

ffi_type* ffi_type_of(BasicType type) {
  switch (type) {
    case BasicType::kBoolean: return &ffi_type_uint8;
    case BasicType::kByte: return &ffi_type_sint8;
    case BasicType::kChar: return &ffi_type_uint16;
    case BasicType::kShort: return &ffi_type_sint16;
    case BasicType::kInt: return &ffi_type_sint32;
    case BasicType::kLong: return &ffi_type_sint64;
    case BasicType::kFloat: return &ffi_type_float;
    case BasicType::kDouble: return &ffi_type_double;
    case BasicType::kReference: return &ffi_type_pointer;
    case BasicType::kVoid: return &ffi_type_void;
  }
  UNREACHABLE();
}

}  // namespace

CallInterface::CallInterface(std::string_view shape) {
  for (const char letter : shape.substr(0, shape.size() - 1)) {
    const BasicType type = basic_type_of(letter);
    if (ffi_types.size() > 1) parameters.push_back(type);
    ffi_types.push_back(ffi_type_of(type));
    ++(is_floating_point(type) ? float_count : integer_count);
  }
  CHECK(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, ffi_types.size(), ffi_type_of(basic_type_of(shape.back())),
                     ffi_types.data()) == FFI_OK);
}

CallInterface& CallInterface::of(std::string_view shape) {
  static std::mutex mutex;
  static auto& interfaces = *new std::unordered_map<std::string, CallInterface>;
  const std::lock_guard lock(mutex);
  return interfaces.try_emplace(std::string(shape), shape).first->second;
}

}  // namespace cortado
