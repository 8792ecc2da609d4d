// Names and descriptors: what the checks accept, the unchecked functions must take apart consistently.
#include <string>

#include "classfile/descriptor.h"
#include "support/check.h"
#include "tests/fuzz/fuzz_target.h"

namespace cortado {
namespace {

void check_field_descriptor(std::string_view descriptor) {
  CHECK(is_valid_field_descriptor(descriptor));
  CHECK(first_type_in(descriptor).text == descriptor);
  CHECK(array_dimensions(descriptor) <= kMaxArrayDimensions);
  CHECK(to_source_type_name(descriptor).size() > 2 * array_dimensions(descriptor));
  if (first_type_in(descriptor).type == BasicType::kReference)
    CHECK(is_valid_class_or_array_name(class_name_in(descriptor)));
}

void check_parts(std::string_view method_descriptor, uint32_t slots) {
  std::string rebuilt = "(";
  uint32_t count = 0;
  for (const TypeDescriptor parameter : Parameters(method_descriptor)) {
    check_field_descriptor(parameter.text);
    rebuilt += parameter.text;
    ++count;
  }
  const TypeDescriptor result = return_type(method_descriptor);
  if (result.type != BasicType::kVoid) check_field_descriptor(result.text);
  CHECK(rebuilt.append(")").append(result.text) == method_descriptor);
  CHECK(parameter_count(method_descriptor) == count && argument_slot_count(method_descriptor) == slots);
}

void check(std::string_view text) {
  if (is_valid_field_descriptor(text)) check_field_descriptor(text);
  if (const std::optional<uint32_t> slots = check_method_descriptor(text)) check_parts(text, *slots);
  CHECK(is_valid_class_name(text) == is_valid_field_descriptor(fmt::format("L{};", text)));
  if (is_valid_method_name(text)) CHECK(is_valid_field_name(text));
  if (is_valid_field_name(text)) CHECK(is_valid_class_name(text) && package_name_of(text).empty());
}

}  // namespace
}  // namespace cortado

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  cortado::check(cortado::as_text(data, size));
  return 0;
}
