// Which methods a person means by a pattern.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/compile_commands.h"

namespace cortado {

// In rising order of merit.
enum class Match : uint8_t {
  kNone,
  kAbbreviated,  // Without the package or the outer class, or with a dot for a `$`.
  kExact,
};

Match match(const MethodPattern& pattern, const MethodName& method);

// Why the pattern matches none of these methods, and the nearest that it might mean.
std::string explain_mismatch(const MethodPattern& pattern, const std::vector<MethodName>& methods);

}  // namespace cortado
