#include "probes/method_names.h"

#include <algorithm>

#include "object/method.h"
#include "runtime/loading/loading.h"
#include "support/format.h"
#include "support/modified_utf8.h"

namespace cortado {

std::string display_name(const Method& method) {
  std::string name = to_utf8(fmt::format("{}.{}", external_name(*method.holder), method.name));
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return name;
}

}  // namespace cortado
