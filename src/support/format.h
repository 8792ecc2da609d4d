// Text formatting: fmt::format, fmt::format_to and fmt::print.
//
// Only {fmt}'s small header is included; format.cpp compiles the rest of the library once.
#pragma once

#include <fmt/core.h>  // IWYU pragma: export
