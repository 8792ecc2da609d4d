// One destination of log lines: its decorations, and for a file its rotation.
//
// Threads: configured during boot; afterwards any thread may write.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "support/bits.h"
#include "support/futex_lock.h"

namespace cortado {

// In the order in which they start a line, whatever order they were asked for in.
enum class Decorator : uint8_t {
  kTime,
  kUtcTime,
  kUptime,
  kTimeMillis,
  kUptimeMillis,
  kTimeNanos,
  kUptimeNanos,
  kHostname,
  kPid,
  kTid,
  kLevel,
  kTags,
  kCount
};

// Replaces %p with the process id and %t with the date and time.
std::string expand_file_name(std::string_view pattern);

class LogOutput {
 public:
  // `path` is empty for a standard stream.
  LogOutput(FILE* stream, std::string path) : stream_(stream), path_(std::move(path)) {}

  // Each takes a list with commas, and returns a message if it is wrong.
  [[nodiscard]] std::optional<std::string> set_decorators(std::string_view names);
  [[nodiscard]] std::optional<std::string> set_options(std::string_view options);

  // `uptime_nanos` is when the event happened.
  void write(int64_t uptime_nanos, std::string_view tags, std::string_view text);

 private:
  static constexpr uint32_t bit_of(Decorator decorator) { return 1U << static_cast<int>(decorator); }

  void rotate();

  FutexLock lock_;
  FILE* stream_;  // Null once a rotation has failed.
  std::string path_;
  uint32_t decorators_ = bit_of(Decorator::kUptime) | bit_of(Decorator::kLevel) | bit_of(Decorator::kTags);
  std::array<size_t, static_cast<size_t>(Decorator::kCount)> widths_{};  // The widest so far.
  uint64_t file_size_ = 20 * MiB;
  uint64_t file_count_ = 5;
  uint64_t written_ = 0;
  uint64_t rotations_ = 0;
};

}  // namespace cortado
