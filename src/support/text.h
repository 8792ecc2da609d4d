// Taking text apart without copying it.
#pragma once

#include <string_view>

namespace cortado {

// Removes and returns the text before the first `separator`, which is dropped; all of it if there
// is none.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(head.size() == text.size() ? head.size() : head.size() + 1);
  return head;
}

// Removes `prefix` if the text starts with it.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace cortado
