// -Xlog output in HotSpot's line shape, `[0.012s][info][gc] text`, which existing tools parse.
//
// Threads: configured during boot; afterwards any thread may log, and lines do not interleave.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/format.h"

namespace cortado {

enum class LogTag : uint8_t {
  kGc,
  kGcInit,
  kGcStart,
  kGcHeap,
  kGcHeapExit,
  kGcMetaspace,
  kGcPhases,
  kGcCpu,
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

// Those that go to any output.
inline constinit std::atomic<uint32_t> enabled_log_tags{0};

inline bool log_enabled(LogTag tag) {
  return (enabled_log_tags.load(std::memory_order_relaxed) >> static_cast<int>(tag) & 1) != 0;
}

// The verbose switches of the management beans. Any thread may call these.
void log_to_stdout(LogTag tag, bool enabled);
bool is_logged_to_stdout(LogTag tag);

// Applies what follows "-Xlog:", which is `selector,...[:output[:decorator,...[:options]]]`. A selector
// is tags joined by `+`, then an optional `*` and `=level`. The output is stdout, stderr or [file=]path,
// where the path may be in double quotes, and %p and %t stand for the process id and the time.
// Returns a message if it is wrong.
[[nodiscard]] std::optional<std::string> configure_log(std::string_view specification);

// The monotonic time at which the VM's library was loaded, and the seconds since.
int64_t vm_start_nanos();
double uptime_seconds();
// A duration as logs show it: zero under -XX:+Deterministic, so that they can be compared whole.
int64_t logged_nanos(int64_t duration);

void log_formatted(LogTag tag, std::optional<int64_t> nanos, fmt::string_view format, fmt::format_args args);

template <typename... Args>
void log_info(LogTag tag, fmt::format_string<Args...> format, Args&&... args) {
  if (log_enabled(tag)) log_formatted(tag, std::nullopt, format, fmt::make_format_args(args...));
}

// For an event that happened earlier, at the monotonic time `nanos`.
template <typename... Args>
void log_info_at(int64_t nanos, LogTag tag, fmt::format_string<Args...> format, Args&&... args) {
  if (log_enabled(tag)) log_formatted(tag, nanos, format, fmt::make_format_args(args...));
}

}  // namespace cortado
