#include "support/log_output.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "support/check.h"
#include "support/flags.h"
#include "support/format.h"
#include "support/host.h"
#include "support/log.h"
#include "support/os.h"
#include "support/text.h"

namespace cortado {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

struct DecoratorName {
  std::string_view full;
  std::string_view brief;
};

constexpr DecoratorName kDecoratorNames[] = {
    {"time", "t"},          {"utctime", "utc"},  {"uptime", "u"},       {"timemillis", "tm"},
    {"uptimemillis", "um"}, {"timenanos", "tn"}, {"uptimenanos", "un"}, {"hostname", "hn"},
    {"pid", "p"},           {"tid", "ti"},       {"level", "l"},        {"tags", "tg"}};
static_assert(std::size(kDecoratorNames) == static_cast<size_t>(Decorator::kCount));

using Calendar = tm* (*)(const time_t*, tm*);

std::string format_time(const char* format, int64_t epoch_millis, Calendar calendar) {
  const time_t seconds = epoch_millis / 1000;
  tm fields{};
  char text[64];
  return {text, std::strftime(text, sizeof text, format, calendar(&seconds, &fields))};
}

std::string iso_8601(int64_t epoch_millis, Calendar calendar) {
  return format_time(fmt::format("%FT%T.{:03}%z", epoch_millis % 1000).c_str(), epoch_millis, calendar);
}

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

std::string decoration(Decorator decorator, int64_t uptime_nanos, std::string_view tags) {
  const int64_t nanos = vm_start_nanos() + uptime_nanos;
  const auto epoch_millis = [&] {
    return wall_clock_millis() - (monotonic_nanos() - nanos) / kNanosPerMilli;
  };
  switch (decorator) {
    case Decorator::kTime: return iso_8601(epoch_millis(), localtime_r);
    case Decorator::kUtcTime: return iso_8601(epoch_millis(), gmtime_r);
    case Decorator::kUptime: return fmt::format("{:.3f}s", static_cast<double>(uptime_nanos) / 1e9);
    case Decorator::kTimeMillis: return fmt::format("{}ms", epoch_millis());
    case Decorator::kUptimeMillis: return fmt::format("{}ms", uptime_nanos / kNanosPerMilli);
    case Decorator::kTimeNanos: return fmt::format("{}ns", nanos);
    case Decorator::kUptimeNanos: return fmt::format("{}ns", uptime_nanos);
    case Decorator::kHostname: return host_name();
    case Decorator::kPid: return std::to_string(getpid());
    case Decorator::kTid: return std::to_string(gettid());
    case Decorator::kLevel: return "info";
    case Decorator::kTags: return std::string(tags);
    case Decorator::kCount: break;
  }
  UNREACHABLE();
}

}  // namespace

std::string expand_file_name(std::string_view pattern) {
  std::string name;
  while (!pattern.empty()) {
    if (take_prefix(pattern, "%p")) {
      name += std::to_string(getpid());
    } else if (take_prefix(pattern, "%t")) {
      name += format_time("%F_%H-%M-%S", wall_clock_millis(), localtime_r);
    } else {
      name += pattern.front();
      pattern.remove_prefix(1);
    }
  }
  return name;
}

std::optional<std::string> LogOutput::set_decorators(std::string_view names) {
  if (names.empty()) return std::nullopt;
  decorators_ = 0;
  if (names == "none") return std::nullopt;
  while (!names.empty()) {
    const std::string_view name = take_until(names, ',');
    const DecoratorName* found = std::ranges::find_if(
        kDecoratorNames, [&](const DecoratorName& each) { return name == each.full || name == each.brief; });
    if (found == std::end(kDecoratorNames)) return fmt::format("unknown log decorator '{}'", name);
    decorators_ |= bit_of(static_cast<Decorator>(found - kDecoratorNames));
  }
  return std::nullopt;
}

std::optional<std::string> LogOutput::set_options(std::string_view options) {
  while (!options.empty()) {
    std::string_view value = take_until(options, ',');
    const std::string_view name = take_until(value, '=');
    if (name != "filesize" && name != "filecount") return fmt::format("unknown log option '{}'", name);
    const std::optional<uint64_t> number = parse_size(value);
    if (!number) return fmt::format("the log option {} needs a number, not '{}'", name, value);
    (name == "filesize" ? file_size_ : file_count_) = *number;
  }
  return std::nullopt;
}

void LogOutput::write(int64_t uptime_nanos, std::string_view tags, std::string_view text) {
  const FutexLock::Guard guard(lock_);
  if (stream_ == nullptr) return;
  std::string line;
  for (size_t index = 0; index < widths_.size(); ++index) {
    const auto decorator = static_cast<Decorator>(index);
    if ((decorators_ & bit_of(decorator)) == 0) continue;
    const std::string part = decoration(decorator, uptime_nanos, tags);
    widths_[index] = std::max(widths_[index], part.size());
    line += fmt::format("[{:{}}]", part, widths_[index]);
  }
  line += fmt::format("{}{}\n", line.empty() ? "" : " ", text);
  print_message(stream_, line);
  written_ += line.size();
  if (!path_.empty() && file_size_ != 0 && file_count_ != 0 && written_ >= file_size_) rotate();
}

// The old files are path.0, path.1 and so on, reused in turn.
void LogOutput::rotate() {
  written_ = 0;
  const std::string old_path = fmt::format("{}.{}", path_, rotations_++ % file_count_);
  if (std::rename(path_.c_str(), old_path.c_str()) == 0) stream_ = std::freopen(path_.c_str(), "we", stream_);
}

}  // namespace cortado
