// Finds the command that a command line names, runs it and writes its results.
#pragma once

#include <string>
#include <vector>

namespace cortado::lab {

// Takes the words after the lab's own name, and returns its exit status.
int run_lab(const std::vector<std::string>& words);

}  // namespace cortado::lab
