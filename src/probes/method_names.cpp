#include "probes/method_names.h"

#include <algorithm>

#include "object/method.h"
#include "runtime/loading/loading.h"
#include "support/format.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

std::string printable(std::string_view modified_utf8) {
  std::string text = to_utf8(modified_utf8);
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text;
}

}  // namespace

std::string display_name(const Method& method) {
  return display_name(*method.holder) + "." + printable(method.name.view());
}
std::string display_name(const Class& cls) { return printable(external_name(cls)); }
std::string display_name(const Field& field) {
  return display_name(*field.holder) + "." + printable(field.name.view());
}
std::string display_descriptor(const Method& method) { return printable(method.descriptor.view()); }

}  // namespace cortado
