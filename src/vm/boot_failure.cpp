#include "vm/boot_failure.h"

#include <cstdio>

#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/traces/backtrace.h"
#include "support/host.h"

namespace cortado {
namespace {

// Causes may form a cycle.
constexpr int kMaxCauses = 16;

constinit KnownField<String> detail_message{known::throwable, "detailMessage"};
constinit KnownField<Object> throwable_cause{known::throwable, "cause"};

std::string describe_alone(Ref<Object> throwable) {
  std::string text = external_name(*throwable->cls());
  if (const Ref<String> message = detail_message.get(throwable)) text += ": " + to_modified_utf8(message);
  for (const TraceFrame& frame : backtrace_of(throwable)) {
    const Method& method = frame.method();
    const Code* code = method.info != nullptr ? method.info->code : nullptr;
    text += fmt::format(
        "\n\tat {}.{}({})", external_name(*method.holder), method.name,
        code != nullptr ? fmt::format("line {}", code->line_number_at(frame.bci)) : "Native Method");
  }
  return text;
}

}  // namespace

std::string describe_throwable(Ref<Object> throwable) {
  std::string text = describe_alone(throwable);
  for (int i = 0; i < kMaxCauses; ++i) {
    const Ref<Object> cause = throwable_cause.get(throwable);
    if (!cause || cause == throwable) break;  // Without a cause, the field holds the throwable itself.
    text += "\nCaused by: " + describe_alone(cause);
    throwable = cause;
  }
  return text;
}

void report_boot_failure(std::string_view cause) {
  print_message(stderr, fmt::format("Error occurred during initialization of VM\n{}\n", cause));
}

}  // namespace cortado
