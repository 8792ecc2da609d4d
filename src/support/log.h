// -Xlog output in HotSpot's line shape, `[0.012s][info][gc] text`, which existing tools parse.
//
// Threads: configured during boot; afterwards any thread may log, and lines do not interleave.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/format.h"

namespace cortado {

enum class LogTag : uint8_t {
  kGc,
  kGcHeap,
  kGcPhases,
  kClassLoad,
  kClassUnload,
  kClassInit,
  kSafepoint,
  kDeoptimization,
  kExceptions,
  kJniResolve,
  kStartupTime,
  kCount
};

inline constinit uint32_t enabled_log_tags = 0;

inline bool log_enabled(LogTag tag) { return (enabled_log_tags >> static_cast<int>(tag) & 1) != 0; }
void enable_log(LogTag tag, bool enabled = true);

// Applies what follows "-Xlog:", which is `selector[,selector...][:output]`. A selector is tags
// joined by `+`, then an optional `*` and `=level`; the output is stdout, stderr or [file=]path.
// Returns a message if it is wrong.
[[nodiscard]] std::optional<std::string> configure_log(std::string_view specification);

// The monotonic time at which the VM's library was loaded, and the seconds since.
int64_t vm_start_nanos();
double uptime_seconds();

void log_formatted(LogTag tag, fmt::string_view format, fmt::format_args args);

template <typename... Args>
void log_info(LogTag tag, fmt::format_string<Args...> format, Args&&... args) {
  if (log_enabled(tag)) log_formatted(tag, format, fmt::make_format_args(args...));
}

}  // namespace cortado
