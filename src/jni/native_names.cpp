#include "jni/native_names.h"

#include <vector>

#include "support/format.h"
#include "support/modified_utf8.h"

namespace cortado {
namespace {

constexpr bool is_ascii_alphanumeric(uint16_t c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

std::string mangle(std::string_view text) {
  std::vector<uint16_t> chars(utf16_length(text));
  decode_to_utf16(text, chars.data());
  std::string mangled;
  for (const uint16_t c : chars) {
    switch (c) {
      case '/': mangled += '_'; break;
      case '_': mangled += "_1"; break;
      case ';': mangled += "_2"; break;
      case '[': mangled += "_3"; break;
      default:
        if (is_ascii_alphanumeric(c)) {
          mangled += static_cast<char>(c);
        } else {
          mangled += fmt::format("_0{:04x}", c);
        }
    }
  }
  return mangled;
}

}  // namespace

std::string short_jni_name(std::string_view class_name, std::string_view method_name) {
  return "Java_" + mangle(class_name) + "_" + mangle(method_name);
}

std::string long_jni_name(std::string_view class_name, std::string_view method_name,
                          std::string_view descriptor) {
  return short_jni_name(class_name, method_name) + "__" +
         mangle(descriptor.substr(1, descriptor.find(')') - 1));
}

}  // namespace cortado
