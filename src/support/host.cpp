#include "support/host.h"

#include <cstdlib>

namespace cortado {
namespace {

[[gnu::format(printf, 2, 3)]] void print_through_hook(FILE* stream, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  host_hooks.vfprintf(stream, format, arguments);
  va_end(arguments);
}

}  // namespace

void print_message(FILE* stream, std::string_view text) {
  if (host_hooks.vfprintf != nullptr && (stream == stdout || stream == stderr)) {
    print_through_hook(stream, "%.*s", static_cast<int>(text.size()), text.data());
  } else {
    std::fwrite(text.data(), 1, text.size(), stream);
  }
  std::fflush(stream);
}

void exit_process(int status) {
  if (host_hooks.exit != nullptr) host_hooks.exit(status);
  std::exit(status);  // NOLINT(concurrency-mt-unsafe): the library lets only one thread halt.
}

void abort_process() {
  if (host_hooks.abort != nullptr) host_hooks.abort();
  std::abort();
}

}  // namespace cortado
