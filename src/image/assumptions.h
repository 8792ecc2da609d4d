// What the classes that an image has initialised took for granted, and whether a launch agrees.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/options.h"

namespace cortado {

// One line for each module of the boot layer, and for each name that may be of a property that was read.
std::string list_assumptions();

// Something that the library has taken from the process that makes the image, and that resuming does not
// renew.
std::optional<std::string> find_captured_state(std::string_view assumptions);

// Why a VM with these options must boot the library itself.
std::optional<std::string> find_disagreement(std::string_view assumptions, const Options& options);

}  // namespace cortado
