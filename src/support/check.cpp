#include "support/check.h"

#include <cstdio>

#include "support/fatal_errors.h"
#include "support/host.h"

namespace cortado {
namespace {

// On the stack, since the C heap may be what has failed.
struct Message {
  Message(fmt::string_view format, fmt::format_args args) {
    *fmt::vformat_to_n(text, sizeof text - 1, format, args).out = '\0';
  }

  char text[1024];
};

[[noreturn]] void print_and_abort(const Message& message) {
  char line[sizeof message + 32];
  const char* end = fmt::format_to_n(line, sizeof line, "cortado: fatal error: {}\n", message.text).out;
  std::fflush(stdout);
  print_message(stderr, {line, end});
  is_giving_up = true;
  abort_process();
}

}  // namespace

void fatal_formatted(fmt::string_view format, fmt::format_args args) {
  const Message message(format, args);
  if (on_fatal_error != nullptr) on_fatal_error(message.text);
  print_and_abort(message);
}

void give_up_formatted(fmt::string_view format, fmt::format_args args) { print_and_abort({format, args}); }

void check_failed(const char* what, const char* file, int line) { fatal("{}:{}: {}", file, line, what); }

}  // namespace cortado
