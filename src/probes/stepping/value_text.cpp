#include "probes/stepping/value_text.h"

#include <algorithm>
#include <cmath>

#include "classfile/bytecode_printer.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "support/format.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

constexpr size_t kMostCharacters = 40;
constexpr int32_t kMostElements = 8;

constinit KnownField<Object> string_value{known::string, "value"};

template <typename Float>
std::string float_text(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string characters_text(std::u16string_view characters) {
  return escaped(
      to_modified_utf8(std::span(reinterpret_cast<const uint16_t*>(characters.data()), characters.size())));
}

std::string string_text(Ref<String> string) {
  const std::u16string text = to_utf16(string);
  return fmt::format("\"{}\"{}", characters_text(std::u16string_view(text).substr(0, kMostCharacters)),
                     text.size() > kMostCharacters ? "..." : "");
}

// Elements that are arrays are not opened, so a cycle ends.
std::string object_text(Object* object, bool shows_elements) {
  if (object == nullptr) return "null";
  const Class& cls = *object->cls();
  // Between `new` and its constructor a string has no characters.
  if (&cls == known::string.if_loaded() && string_value.get(object))
    return string_text(static_cast<String*>(object));
  if (!cls.is_array()) return escaped(external_name(cls));

  auto* array = static_cast<Array*>(object);
  const Class* innermost = cls.component;
  std::string dimensions = fmt::format("[{}]", array->length());
  for (; innermost->is_array(); innermost = innermost->component) dimensions += "[]";
  std::string text = escaped(external_name(*innermost)) + dimensions;
  if (!shows_elements) return text;
  text += '{';
  const BasicType type = cls.component->primitive_type;
  for (int32_t i = 0; i < std::min(array->length(), kMostElements); ++i) {
    const Value element = load_value(array->data(type) + static_cast<size_t>(i) * size_in_bytes(type), type);
    if (i > 0) text += ", ";
    text += type == BasicType::kReference ? object_text(element.as_ref().get(), false)
                                          : value_text(type, element);
  }
  return text + (array->length() > kMostElements ? ", ...}" : "}");
}

}  // namespace

std::string value_text(BasicType type, Value value) {
  switch (type) {
    case BasicType::kBoolean: return value.as_bool() ? "true" : "false";
    case BasicType::kChar: {
      const auto unit = static_cast<char16_t>(value.as_int());
      return fmt::format("'{}'", characters_text({&unit, 1}));
    }
    case BasicType::kLong: return fmt::format("{}", value.as_long());
    case BasicType::kFloat: return float_text(value.as_float());
    case BasicType::kDouble: return float_text(value.as_double());
    case BasicType::kReference: return object_text(value.as_ref().get(), true);
    default: return fmt::format("{}", value.as_int());
  }
}

}  // namespace cortado
