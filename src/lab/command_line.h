// Tells the lab's options from the program's. Ours may stand anywhere before the main class, jar,
// module or source file; every word after that is the program's.
#pragma once

#include <optional>

#include "lab/command.h"

namespace cortado::lab {

struct CommandLine {
  std::optional<std::string> help;   // If --help asked for it.
  std::vector<std::string> program;  // What would follow `java`, with @argfiles read.
};

// Sets the options' variables from the words after the command's name. Throws Error.
CommandLine parse_command_line(const std::string& command, const std::string& summary,
                               const std::vector<Option>& options, const std::vector<std::string>& words);

}  // namespace cortado::lab
