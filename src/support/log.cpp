#include "support/log.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/host.h"
#include "support/os.h"
#include "support/text.h"

namespace cortado {
namespace {

constexpr size_t kTagCount = static_cast<size_t>(LogTag::kCount);
constexpr std::string_view kTagNames[] = {"gc",           "gc,heap",     "gc,phases",  "class,load",
                                          "class,unload", "class,init",  "safepoint",  "deoptimization",
                                          "exceptions",   "jni,resolve", "startuptime"};
static_assert(std::size(kTagNames) == kTagCount);

const int64_t start_nanos = monotonic_nanos();
FILE* outputs[kTagCount];  // Null stands for standard output.

bool selects(std::string selector, std::string_view tag_name) {
  std::ranges::replace(selector, '+', ',');
  if (selector == "all") return true;
  if (!selector.ends_with('*')) return selector == tag_name;
  selector.back() = ',';
  return fmt::format("{},", tag_name).starts_with(selector);
}

std::optional<bool> level_shows_info(std::string_view level) {
  if (level.empty() || level == "info" || level == "debug" || level == "trace") return true;
  if (level == "off" || level == "warning" || level == "error") return false;
  return std::nullopt;
}

FILE* open_output(std::string_view name) {
  if (name.empty() || name == "stdout") return stdout;
  if (name == "stderr") return stderr;
  take_prefix(name, "file=");
  return std::fopen(std::string(name).c_str(), "we");
}

std::string unknown_selector_message(std::string_view selector) {
  std::string known;
  for (const std::string_view name : kTagNames) known += fmt::format(" {}", name);
  std::ranges::replace(known, ',', '+');
  return fmt::format("no log matches '{}'; the logs are:{}", selector, known);
}

}  // namespace

void enable_log(LogTag tag, bool enabled) {
  const uint32_t bit = 1U << static_cast<int>(tag);
  enabled_log_tags = enabled ? enabled_log_tags | bit : enabled_log_tags & ~bit;
}

std::optional<std::string> configure_log(std::string_view specification) {
  std::string_view selectors = take_until(specification, ':');
  if (selectors == "disable") selectors = "all=off";
  if (selectors.empty()) selectors = "all";
  const std::string_view output_name = take_until(specification, ':');
  FILE* output = open_output(output_name);
  if (output == nullptr) {
    return fmt::format("cannot open log '{}': {}", output_name, std::strerror(errno));
  }

  while (!selectors.empty()) {
    std::string_view level = take_until(selectors, ',');
    const std::string selector(take_until(level, '='));
    const std::optional<bool> enabled = level_shows_info(level);
    if (!enabled) return fmt::format("unknown log level '{}'", level);
    bool matched = false;
    for (size_t tag = 0; tag < kTagCount; ++tag) {
      if (!selects(selector, kTagNames[tag])) continue;
      matched = true;
      enable_log(static_cast<LogTag>(tag), *enabled);
      outputs[tag] = output;
    }
    // Turning off a log that only HotSpot has asks for what already holds.
    if (!matched && *enabled) return unknown_selector_message(selector);
  }
  return std::nullopt;
}

int64_t vm_start_nanos() { return start_nanos; }

double uptime_seconds() { return static_cast<double>(monotonic_nanos() - start_nanos) / 1e9; }

void log_formatted(LogTag tag, fmt::string_view format, fmt::format_args args) {
  const auto index = static_cast<size_t>(tag);
  const std::string line =
      fmt::format("[{:.3f}s][info][{}] {}\n", uptime_seconds(), kTagNames[index], fmt::vformat(format, args));
  print_message(outputs[index] != nullptr ? outputs[index] : stdout, line);
}

}  // namespace cortado
