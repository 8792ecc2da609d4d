// What the comments at the ends of the rows of support/flags.def say about each flag.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

// A setting is what follows "-XX:".
struct FlagNote {
  std::string name;
  std::string off;                 // The setting that turns an optimisation off; empty for another flag.
  std::vector<std::string> needs;  // The flag matters only while these settings hold.
};

// Throws Error for a comment that it cannot read.
std::vector<FlagNote> parse_flag_notes(std::string_view rows);
const std::vector<FlagNote>& flag_notes();

}  // namespace cortado::lab
