// Stops the process when the VM itself is wrong. Bad input gives a Java error instead.
#pragma once

#include "support/format.h"

namespace cortado {

#ifdef NDEBUG
inline constexpr bool kDebugBuild = false;
#else
inline constexpr bool kDebugBuild = true;
#endif

[[noreturn, gnu::cold]] void fatal_formatted(fmt::string_view format, fmt::format_args args);
[[noreturn, gnu::cold]] void check_failed(const char* what, const char* file, int line);

// Prints the message to standard error and aborts.
template <typename... Args>
[[noreturn]] void fatal(fmt::format_string<Args...> format, Args&&... args) {
  fatal_formatted(format, fmt::make_format_args(args...));
}

}  // namespace cortado

// Checked in every build.
#define CHECK(...)                                     \
  (__builtin_expect(static_cast<bool>(__VA_ARGS__), 1) \
       ? void()                                        \
       : ::cortado::check_failed("check failed: " #__VA_ARGS__, __FILE__, __LINE__))

// Compiled in every build, evaluated only in debug builds.
#define DCHECK(...) (::cortado::kDebugBuild ? CHECK(__VA_ARGS__) : void())

#define UNREACHABLE() ::cortado::check_failed("unreachable code", __FILE__, __LINE__)
