#include "classfile/descriptor.h"

#include <algorithm>

namespace cortado {
namespace {

constexpr bool is_name_separator(char c) { return c == '.' || c == ';' || c == '[' || c == '/'; }

// The length of the longest prefix made of non-empty names joined by slashes; zero if it ends in a
// slash.
size_t class_name_length(std::string_view text) {
  size_t name_start = 0;
  size_t at = 0;
  for (; at < text.size(); ++at) {
    if (!is_name_separator(text[at])) continue;
    if (text[at] != '/' || at == name_start) break;
    name_start = at + 1;
  }
  return at == name_start ? 0 : at;
}

// The length of the field descriptor with which `text` starts; zero if there is none.
size_t field_descriptor_length(std::string_view text) {
  const size_t dimensions = array_dimensions(text);
  if (dimensions > kMaxArrayDimensions || dimensions == text.size()) return 0;
  if (text[dimensions] != 'L') return is_primitive(basic_type_of(text[dimensions])) ? dimensions + 1 : 0;
  const size_t name_length = class_name_length(text.substr(dimensions + 1));
  const size_t end = dimensions + 1 + name_length;
  return name_length != 0 && end < text.size() && text[end] == ';' ? end + 1 : 0;
}

}  // namespace

bool is_valid_field_name(std::string_view name) {
  return !name.empty() && std::ranges::none_of(name, [](char c) { return is_name_separator(c); });
}

bool is_valid_method_name(std::string_view name) {
  if (name.starts_with('<')) return name == "<init>" || name == "<clinit>";
  return !name.empty() &&
         std::ranges::none_of(name, [](char c) { return is_name_separator(c) || c == '<' || c == '>'; });
}

bool is_valid_class_name(std::string_view name) {
  return !name.empty() && class_name_length(name) == name.size();
}

bool is_valid_class_or_array_name(std::string_view name) {
  return name.starts_with('[') ? is_valid_field_descriptor(name) : is_valid_class_name(name);
}

bool is_valid_field_descriptor(std::string_view descriptor) {
  return !descriptor.empty() && field_descriptor_length(descriptor) == descriptor.size();
}

std::optional<uint32_t> check_method_descriptor(std::string_view descriptor) {
  if (!descriptor.starts_with('(')) return std::nullopt;
  descriptor.remove_prefix(1);
  uint32_t slots = 0;
  while (!descriptor.starts_with(')')) {
    const size_t length = field_descriptor_length(descriptor);
    if (length == 0) return std::nullopt;
    slots += slot_count(basic_type_of(descriptor[0]));
    descriptor.remove_prefix(length);
  }
  descriptor.remove_prefix(1);
  if (descriptor != "V" && !is_valid_field_descriptor(descriptor)) return std::nullopt;
  return slots;
}

TypeDescriptor return_type(std::string_view method_descriptor) {
  // A class name may hold a parenthesis, so searching for one will not do.
  Parameters::Iterator parameter(method_descriptor);
  while (parameter != Parameters::End{}) ++parameter;
  return parameter.return_type();
}

uint32_t parameter_count(std::string_view method_descriptor) {
  uint32_t count = 0;
  for ([[maybe_unused]] const TypeDescriptor parameter : Parameters(method_descriptor)) ++count;
  return count;
}

uint32_t argument_slot_count(std::string_view method_descriptor) {
  uint32_t slots = 0;
  for (const TypeDescriptor parameter : Parameters(method_descriptor)) slots += slot_count(parameter.type);
  return slots;
}

std::string to_binary_name(std::string_view internal_name) {
  std::string name(internal_name);
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string to_source_type_name(std::string_view descriptor) {
  const uint32_t dimensions = array_dimensions(descriptor);
  const std::string_view element = descriptor.substr(dimensions);
  std::string name =
      to_binary_name(element[0] == 'L' ? class_name_in(element) : java_name(basic_type_of(element[0])));
  for (uint32_t i = 0; i < dimensions; ++i) name += "[]";
  return name;
}

}  // namespace cortado
