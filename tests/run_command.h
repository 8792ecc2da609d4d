// Runs a shell command to its end, for tests of whole programs.
#pragma once

#include <sys/wait.h>

#include <cstdio>
#include <ostream>
#include <string>

#include "support/check.h"

namespace cortado {

struct Outcome {
  bool operator==(const Outcome&) const = default;
  bool mentions(const std::string& text) const { return output.find(text) != std::string::npos; }

  int status;          // Above 128 if a signal ended it.
  std::string output;  // Standard output and standard error together.
};

inline std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << ", output:\n" << outcome.output;
}

inline Outcome run_command(const std::string& command) {
  // The VM announces these variables, which would show in the output.
  FILE* pipe =
      popen(("unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS; exec 2>&1; " + command).c_str(), "r");
  CHECK(pipe != nullptr);
  std::string output;
  char buffer[4096];
  while (const size_t size = std::fread(buffer, 1, sizeof buffer, pipe)) output.append(buffer, size);
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output};
}

}  // namespace cortado
