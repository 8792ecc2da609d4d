// The input is the text of JAVA_TOOL_OPTIONS, and after a `^` that of the file named `file`.
//
// Options name files to read and to overwrite, so the link redirects open and fopen to here.
#include <fcntl.h>

#include <cerrno>
#include <cstdio>
#include <string>

#include "support/options.h"
#include "support/text.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/memory_file.h"

namespace cortado {
namespace {

std::string file_path;

// What -XX:+PrintFlagsFinal shows of a flag must set it to the same value.
void check_values_read_back(const Flags& flags) {
  const std::vector<FlagDescription> shown = describe_flags(flags);
  Flags copy = flags;
  for (const FlagDescription& flag : shown) {
    if (!flag.given || flag.type == "bool") continue;
    CHECK(!apply_flag(copy, fmt::format("{}={}", flag.name, flag.value)).has_value());
  }
  const std::vector<FlagDescription> read_back = describe_flags(copy);
  for (size_t i = 0; i < shown.size(); ++i) CHECK(read_back[i].value == shown[i].value);
}

void check(std::string_view text) {
  const std::string variable(take_until(text, '^'));
  file_path = write_memory_file(text);
  Options options;
  Flags flags;
  if (const auto error = parse_options({{}, variable.c_str()}, options, flags)) return CHECK(!error->empty());
  for (const SystemProperty& property : options.properties)
    CHECK(options.find_property(property.name) == &property.value);
  check_values_read_back(flags);
}

}  // namespace
}  // namespace cortado

extern "C" {
int __real_open(const char* path, int flags, ...);
FILE* __real_fopen(const char* path, const char* mode);

int __wrap_open(const char* path, int flags, ...) {
  if (std::string_view(path) == "file") return __real_open(cortado::file_path.c_str(), flags);
  errno = ENOENT;
  return -1;
}

// A log stays open for good, so only one name opens.
FILE* __wrap_fopen(const char* path, const char* mode) {
  static int openings = 0;
  if (std::string_view(path) == "gc.log" && ++openings < 100) return __real_fopen("/dev/null", mode);
  errno = ENOENT;
  return nullptr;
}
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  cortado::check(cortado::as_text(data, size));
  return 0;
}
