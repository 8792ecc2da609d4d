#include "support/check.h"

#include <cstdio>

#include "support/host.h"

namespace cortado {

void fatal_formatted(fmt::string_view format, fmt::format_args args) {
  std::fflush(stdout);
  print_message(stderr, fmt::format("cortado: fatal error: {}\n", fmt::vformat(format, args)));
  abort_process();
}

void check_failed(const char* what, const char* file, int line) { fatal("{}:{}: {}", file, line, what); }

}  // namespace cortado
