// The two ways in which the VM stops the process: fatal(), for its own faults, and give_up().
#pragma once

#include "support/format.h"

namespace cortado {

// Set by the crash report. If it returns, fatal() prints the message and aborts.
inline void (*on_fatal_error)(const char* message) = nullptr;
// The SIGABRT that follows needs no report.
inline constinit thread_local bool is_giving_up = false;

[[noreturn, gnu::cold]] void give_up_formatted(fmt::string_view format, fmt::format_args args);

// For what is no fault of the VM, such as a missing library: prints one line and aborts. Allocates nothing.
template <typename... Args>
[[noreturn]] void give_up(fmt::format_string<Args...> format, Args&&... args) {
  give_up_formatted(format, fmt::make_format_args(args...));
}

}  // namespace cortado
