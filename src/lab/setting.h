// A way to run a program: a JVM and its flags.
#pragma once

#include <string>
#include <vector>

namespace cortado::lab {

struct Setting {
  std::string label;
  std::string launcher;
  std::vector<std::string> flags;

  bool is_cortado() const;
  Setting with_flag(std::string flag) const;
};

// The Cortado that is installed beside the lab.
Setting cortado_setting(std::string label, std::vector<std::string> flags = {});

// One setting for each tier, the slowest first.
std::vector<Setting> tier_settings();

// Reads "java -Xint", or flags alone, which are Cortado's. Words may be quoted. Throws Error.
Setting parse_setting(const std::string& text);

}  // namespace cortado::lab
