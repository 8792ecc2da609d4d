// Which access flags may go together (JVMS 4.1, 4.5 and 4.6).
//
// Each function drops the bits that mean nothing, or gives nothing if the combination is illegal.
// Old compilers broke some rules, which therefore hold only from a later version on.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "classfile/types.h"

namespace cortado {

struct DeclaringClass {
  uint16_t major_version;
  bool is_interface;
};

std::optional<AccessFlags> legal_class_flags(uint16_t bits, uint16_t major_version);
std::optional<AccessFlags> legal_inner_class_flags(uint16_t bits, uint16_t major_version);
std::optional<AccessFlags> legal_field_flags(uint16_t bits, DeclaringClass holder);
std::optional<AccessFlags> legal_method_flags(uint16_t bits, std::string_view name, DeclaringClass holder);

}  // namespace cortado
