#include "support/log.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/flags.h"
#include "support/log_output.h"
#include "support/os.h"
#include "support/text.h"

namespace cortado {
namespace {

constexpr size_t kTagCount = static_cast<size_t>(LogTag::kCount);
constexpr std::string_view kTagNames[] = {
    "gc",          "gc,init",    "gc,start",     "gc,heap",    "gc,heap,exit", "gc,metaspace",   "gc,phases",
    "gc,cpu",      "class,load", "class,unload", "class,init", "safepoint",    "deoptimization", "exceptions",
    "jni,resolve", "startuptime"};
static_assert(std::size(kTagNames) == kTagCount);

// An output with the tags that go to it. Never freed: daemon threads log while the process exits.
struct Route {
  std::string name;
  LogOutput output;
  Route* next;
  std::atomic<uint32_t> tags{0};
};

const int64_t start_nanos = monotonic_nanos();
constinit std::atomic<Route*> routes{nullptr};
constinit FutexLock configuration_lock;

uint32_t bit_of(LogTag tag) { return 1U << static_cast<int>(tag); }

bool is_regular_file(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

// Null if the file cannot be opened.
Route* route_to(std::string_view name) {
  for (Route* route = routes; route != nullptr; route = route->next) {
    if (route->name == name) return route;
  }
  const bool is_standard = name == "stdout" || name == "stderr";
  const std::string path = expand_file_name(name);
  FILE* stream = name == "stdout" ? stdout : stderr;
  if (!is_standard) stream = std::fopen(path.c_str(), "we");
  if (stream == nullptr) return nullptr;
  // Rotation must not rename a device or a pipe.
  const bool rotates = !is_standard && is_regular_file(path);
  return routes = new Route{std::string(name), LogOutput(stream, rotates ? path : ""), routes};
}

void set_tags(Route& changed, uint32_t tags, bool enabled) {
  changed.tags = enabled ? changed.tags | tags : changed.tags & ~tags;
  uint32_t all = 0;
  for (const Route* route = routes; route != nullptr; route = route->next) all |= route->tags;
  enabled_log_tags = all;
}

bool selects(std::string selector, std::string_view tag_name) {
  std::ranges::replace(selector, '+', ',');
  if (selector == "all") return true;
  if (!selector.ends_with('*')) return selector == tag_name;
  selector.back() = ',';
  return fmt::format("{},", tag_name).starts_with(selector);
}

uint32_t tags_selected_by(std::string_view selector) {
  uint32_t tags = 0;
  for (size_t tag = 0; tag < kTagCount; ++tag) {
    if (selects(std::string(selector), kTagNames[tag])) tags |= bit_of(static_cast<LogTag>(tag));
  }
  return tags;
}

std::optional<bool> level_shows_info(std::string_view level) {
  if (level.empty() || level == "info" || level == "debug" || level == "trace") return true;
  if (level == "off" || level == "warning" || level == "error") return false;
  return std::nullopt;
}

// Quotes let a file's name have a colon.
std::string_view take_output_name(std::string_view& text) {
  take_prefix(text, "file=");
  const bool is_quoted = take_prefix(text, "\"");
  const std::string_view name = take_until(text, is_quoted ? '"' : ':');
  if (is_quoted) take_prefix(text, ":");
  return name.empty() ? "stdout" : name;
}

std::string unknown_selector_message(std::string_view selector) {
  std::string known;
  for (const std::string_view name : kTagNames) known += fmt::format(" {}", name);
  std::ranges::replace(known, ',', '+');
  return fmt::format("no log matches '{}'; the logs are:{}", selector, known);
}

std::optional<std::string> apply_selectors(Route& route, std::string_view selectors) {
  while (!selectors.empty()) {
    std::string_view level = take_until(selectors, ',');
    const std::string_view selector = take_until(level, '=');
    const std::optional<bool> enabled = level_shows_info(level);
    if (!enabled) return fmt::format("unknown log level '{}'", level);
    const uint32_t tags = tags_selected_by(selector);
    // Turning off a log that only HotSpot has asks for what already holds.
    if (tags == 0 && *enabled) return unknown_selector_message(selector);
    set_tags(route, tags, *enabled);
  }
  return std::nullopt;
}

}  // namespace

void log_to_stdout(LogTag tag, bool enabled) {
  const FutexLock::Guard guard(configuration_lock);
  set_tags(*route_to("stdout"), bit_of(tag), enabled);
}

bool is_logged_to_stdout(LogTag tag) {
  const FutexLock::Guard guard(configuration_lock);
  return (route_to("stdout")->tags & bit_of(tag)) != 0;
}

std::optional<std::string> configure_log(std::string_view specification) {
  const FutexLock::Guard guard(configuration_lock);
  const std::string_view selectors = take_until(specification, ':');
  if (selectors == "disable") {
    for (Route* route = routes; route != nullptr; route = route->next) set_tags(*route, UINT32_MAX, false);
    return std::nullopt;
  }
  const std::string_view name = take_output_name(specification);
  Route* route = route_to(name);
  if (route == nullptr) return fmt::format("cannot open log '{}': {}", name, std::strerror(errno));
  if (auto error = route->output.set_decorators(take_until(specification, ':'))) return error;
  if (auto error = route->output.set_options(specification)) return error;
  return apply_selectors(*route, selectors.empty() ? "all" : selectors);
}

int64_t vm_start_nanos() { return start_nanos; }

double uptime_seconds() { return static_cast<double>(monotonic_nanos() - start_nanos) / 1e9; }

int64_t logged_nanos(int64_t duration) { return flags().Deterministic ? 0 : duration; }

void log_formatted(LogTag tag, std::optional<int64_t> nanos, fmt::string_view format, fmt::format_args args) {
  const int64_t uptime_nanos = logged_nanos(nanos.value_or(monotonic_nanos()) - start_nanos);
  const std::string text = fmt::vformat(format, args);
  for (Route* route = routes; route != nullptr; route = route->next) {
    if ((route->tags & bit_of(tag)) != 0)
      route->output.write(uptime_nanos, kTagNames[static_cast<size_t>(tag)], text);
  }
}

}  // namespace cortado
