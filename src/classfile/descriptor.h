// Names (JVMS 4.2) and descriptors (JVMS 4.3).
//
// Only the functions that say so check their input; the rest require it to be valid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "classfile/types.h"

namespace cortado {

inline constexpr uint32_t kMaxArrayDimensions = 255;
inline constexpr uint32_t kMaxArgumentSlots = 255;

bool is_valid_field_name(std::string_view name);
// Includes "<init>" and "<clinit>".
bool is_valid_method_name(std::string_view name);
// In internal form, such as "java/lang/Object"; not an array's.
bool is_valid_class_name(std::string_view name);
// What a Class entry of a constant pool may hold.
bool is_valid_class_or_array_name(std::string_view name);
bool is_valid_field_descriptor(std::string_view descriptor);
// The slots that the parameters take, or nothing if the descriptor is invalid. It is for the caller
// to add `this` and compare with kMaxArgumentSlots.
std::optional<uint32_t> check_method_descriptor(std::string_view descriptor);
inline bool is_valid_method_descriptor(std::string_view descriptor) {
  return check_method_descriptor(descriptor).has_value();
}

// One parameter or return type: {kInt, "I"}, {kReference, "[Ljava/lang/String;"}, {kVoid, "V"}.
struct TypeDescriptor {
  BasicType type;
  std::string_view text;
};

// The type with which `text` starts.
constexpr TypeDescriptor first_type_in(std::string_view text) {
  size_t last = 0;
  while (text[last] == '[') ++last;
  if (text[last] == 'L') last = text.find(';', last);
  return {basic_type_of(text[0]), text.substr(0, last + 1)};
}

// The parameters of a method descriptor: `for (auto [type, text] : Parameters(descriptor))`.
class Parameters {
 public:
  struct End {};

  class Iterator {
   public:
    constexpr explicit Iterator(std::string_view rest) : rest_(rest) { ++*this; }

    constexpr TypeDescriptor operator*() const { return current_; }
    constexpr void operator++() {
      rest_.remove_prefix(current_.text.size());
      current_ = first_type_in(rest_);
    }
    constexpr bool operator!=(End /*end*/) const { return rest_[0] != ')'; }

    // Once the parameters are exhausted.
    constexpr TypeDescriptor return_type() const { return {basic_type_of(rest_[1]), rest_.substr(1)}; }

   private:
    std::string_view rest_;
    TypeDescriptor current_{BasicType::kVoid, "("};
  };

  constexpr explicit Parameters(std::string_view descriptor) : descriptor_(descriptor) {}

  constexpr Iterator begin() const { return Iterator(descriptor_); }
  constexpr End end() const { return {}; }

 private:
  std::string_view descriptor_;
};

TypeDescriptor return_type(std::string_view method_descriptor);
uint32_t parameter_count(std::string_view method_descriptor);
// Without `this`.
uint32_t argument_slot_count(std::string_view method_descriptor);

// The name by which a reference type is loaded: "Lp/C;" gives "p/C", and "[I" stays.
constexpr std::string_view class_name_in(std::string_view descriptor) {
  return descriptor[0] == 'L' ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}

constexpr uint32_t array_dimensions(std::string_view name) {
  uint32_t dimensions = 0;
  while (dimensions < name.size() && name[dimensions] == '[') ++dimensions;
  return dimensions;
}

// "p/q/C" gives "p/q", and "C" nothing.
constexpr std::string_view package_name_of(std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

// "p/C" gives "p.C", as Class.getName() has it.
std::string to_binary_name(std::string_view internal_name);
// "[Lp/C;" gives "p.C[]", and "I" gives "int".
std::string to_source_type_name(std::string_view descriptor);

}  // namespace cortado
