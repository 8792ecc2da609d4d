// Stacks as the lines that flame graph tools read: "Main.main_[0];Main.sum_[j] 1500".
//
// A suffix gives the tier, as in other Java profilers: _[0] interpreted, _[j] compiled and _[i] inlined. The
// name of a method can hold neither ';' nor '[' (JVMS 4.2), so it is never taken for more than it is.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lab/profile/profile.h"

namespace cortado::lab {

// The weights are microseconds or bytes.
using CollapsedStacks = std::map<std::string, uint64_t>;
inline constexpr double kMicrosPerSecond = 1e6;

struct CollapsedFrame {
  std::string_view name;
  Tier tier;
};

CollapsedStacks collapse(const Profile& profile);
std::string to_lines(const CollapsedStacks& stacks);
// The outermost first.
std::vector<CollapsedFrame> frames_of(std::string_view stack);

}  // namespace cortado::lab
