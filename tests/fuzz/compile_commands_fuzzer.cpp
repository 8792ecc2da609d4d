// The input is a compile command, a file of them, and a method pattern.
#include <string>

#include "support/compile_commands.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/memory_file.h"

namespace cortado {
namespace {

std::string without_wildcards(std::string pattern) {
  std::erase(pattern, '*');
  return pattern;
}

void check_pattern(std::string_view text) {
  MethodPattern pattern;
  if (const std::optional<std::string> error = pattern.parse(text)) return CHECK(!error->empty());
  CHECK(pattern.matches(
      {without_wildcards(pattern.holder), without_wildcards(pattern.name), pattern.descriptor}));
}

void check_commands(std::string_view text) {
  constexpr MethodName kMethod{"java/lang/String", "charAt", "(I)C"};
  CompileCommands from_line;
  CompileCommands from_file;
  const bool line_fails = from_line.add(text).has_value();
  const bool file_fails = from_file.add_file(write_memory_file(text)).has_value();
  const bool file_forbids = from_file.forbids_compiling(kMethod);
  // A file may also start with a byte order mark.
  if (text.find_first_of("\r\n\xef") != std::string_view::npos) return;
  CHECK(line_fails == file_fails && from_line.echoes == from_file.echoes);
  CHECK(from_line.forbids_compiling(kMethod) == file_forbids);
}

}  // namespace
}  // namespace cortado

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  cortado::check_pattern(cortado::as_text(data, size));
  cortado::check_commands(cortado::as_text(data, size));
  return 0;
}
