// What each single option means. One table yields both the parser and the help text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/options.h"

namespace cortado {

using OptionError = std::optional<std::string>;

struct OptionTarget {
  Options& options;
  Flags& flags;
  bool ignore_unrecognized;
};

[[nodiscard]] OptionError apply_option(OptionTarget& target, std::string_view argument);

std::string option_table_help();

}  // namespace cortado
