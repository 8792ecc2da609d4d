#include "support/check.h"

#include <cstdio>
#include <cstdlib>

namespace cortado {

void fatal_formatted(fmt::string_view format, fmt::format_args args) {
  std::fflush(stdout);
  std::fprintf(stderr, "cortado: fatal error: %s\n", fmt::vformat(format, args).c_str());
  std::abort();
}

void check_failed(const char* what, const char* file, int line) { fatal("{}:{}: {}", file, line, what); }

}  // namespace cortado
