// The one way to refuse: the lab prints "cortado-lab: message" and ends with status 2.
#pragma once

#include <stdexcept>

#include "support/format.h"

namespace cortado::lab {

class Error : public std::runtime_error {
 public:
  template <typename... Arguments>
  explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace cortado::lab
