#include "lab/sweep/vm_state.h"

#include <algorithm>
#include <cstdlib>

#include "lab/setting.h"
#include "lab/sweep/flag_notes.h"
#include "runtime/leaves/vectors.h"
#include "support/format.h"
#include "support/option_table.h"

namespace cortado::lab {
namespace {

// Parsing a logging option would open its file, and the class path is the launcher's affair.
bool is_left_unparsed(std::string_view option) {
  return option.starts_with("-Xlog") || option.starts_with("-verbose") || option.starts_with("--class-path=");
}

bool holds(const Flags& flags, std::string_view setting) {
  if (const std::optional<Flag> bare = find_flag(setting)) return flags.given[static_cast<size_t>(*bare)];
  Flags changed = flags;
  if (apply_flag(changed, setting)) return false;
  const auto index = static_cast<size_t>(*find_flag(flag_name_in(setting)));
  return describe_flags(changed)[index].value == describe_flags(flags)[index].value;
}

// Makes equal the values that the VM does not tell apart.
void normalise(Flags& flags) {
  const auto highest_tier = static_cast<uint32_t>(tier_settings().size() - 1);
  flags.TieredStopAtLevel = flags.UseCompiler ? std::min(flags.TieredStopAtLevel, highest_tier) : 0;
  // These two ask the global flags, which the lab has no other use for.
  mutable_flags().UseAVX = flags.UseAVX;
  flags.UseAVX = uses_avx512() ? 3 : uses_avx2() ? 2 : 0;
}

std::string fingerprint_of(Options options) {
  std::string text = fmt::format("{} {} {} {}\n", options.user_assertions, options.system_assertions,
                                 options.enable_preview, options.reduce_signal_usage);
  std::ranges::sort(options.properties, {}, &SystemProperty::name);
  for (const SystemProperty& property : options.properties)
    text += fmt::format("-D{}={}\n", property.name, property.value);
  for (const AssertionDirective& directive : options.assertion_directives)
    text += fmt::format("{} {} {}\n", directive.name, directive.is_package, directive.enabled);
  for (const std::string& entry : options.boot_class_path_append) text += entry + '\n';
  return text;
}

}  // namespace

VmState::VmState(const std::vector<std::string>& options) {
  std::vector<std::string_view> arguments;
  for (const std::string& option : options) {
    if (is_left_unparsed(option)) {
      fingerprint += option + '\n';
    } else {
      arguments.emplace_back(option);
    }
  }
  Options parsed;
  // Some options, such as -server, never reach the VM.
  refusal = parse_options({.arguments = arguments,
                           .java_tool_options = std::getenv("JAVA_TOOL_OPTIONS"),
                           .java_options = std::getenv("_JAVA_OPTIONS"),
                           .ignore_unrecognized = true},
                          parsed, flags);
  normalise(flags);
  for (const FlagDescription& flag : describe_flags(flags)) {
    if (!unmet_need(flag.name)) fingerprint += fmt::format("{}={}\n", flag.name, flag.value);
  }
  for (const std::string& option : parsed.input_arguments) {
    if (flags.UseCompiler && option.starts_with("-XX:CompileCommand")) fingerprint += option + '\n';
  }
  fingerprint += fingerprint_of(std::move(parsed));
}

std::optional<std::string> VmState::unmet_need(std::string_view flag) const {
  const auto note = std::ranges::find(flag_notes(), flag, &FlagNote::name);
  if (note == flag_notes().end()) return std::nullopt;
  for (const std::string& need : note->needs) {
    if (!holds(flags, need)) return "-XX:" + need;
  }
  return std::nullopt;
}

std::optional<std::string> objection_to(const std::string& option) {
  if (is_left_unparsed(option)) return std::nullopt;
  Options parsed;
  Flags flags;
  OptionTarget target{parsed, flags, false};
  if (OptionError error = apply_option(target, option)) return error;
  if (!parsed.notices.empty()) return parsed.notices[0];
  if (!parsed.compile_commands.notices.empty()) return parsed.compile_commands.notices[0];
  return std::nullopt;
}

}  // namespace cortado::lab
