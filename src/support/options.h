// The options that JNI_CreateJavaVM receives: -D, -X, -XX:, -ea and the module options.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/compile_commands.h"
#include "support/flags.h"

namespace cortado {

struct SystemProperty {
  std::string name;
  std::string value;
};

// One -ea: or -da: with an argument.
struct AssertionDirective {
  std::string name;  // With dots; empty for the unnamed package.
  bool is_package;   // A package includes its subpackages.
  bool enabled;
};

struct ModulePatch {
  std::string module;
  std::string path;  // Entries joined by colons.
};

struct Options {
  // In order of first mention, each with its last value. Includes those that stand for options,
  // such as jdk.module.addopens.0.
  std::vector<SystemProperty> properties;
  // What RuntimeMXBean.getInputArguments() returns.
  std::vector<std::string> input_arguments;

  bool user_assertions = false;
  bool system_assertions = false;
  std::vector<AssertionDirective> assertion_directives;  // In the order given.

  std::vector<std::string> boot_class_path_append;
  std::vector<ModulePatch> module_patches;
  CompileCommands compile_commands;
  bool enable_preview = false;
  bool reduce_signal_usage = false;
  // The VM should print options_help() and exit.
  bool help_requested = false;
  std::string gc_log_output;  // From -Xloggc, as -Xlog spells it; empty for standard output.

  // Lines for standard error.
  std::vector<std::string> notices;

  // Null if the property was not given.
  const std::string* find_property(std::string_view name) const;
  void set_property(std::string_view name, std::string_view value);

  // Whether a class starts with assertions on. A system class is one of the boot loader.
  bool assertions_enabled(std::string_view binary_name, bool is_system_class) const;
};

struct OptionSources {
  std::span<const std::string_view> arguments;
  const char* java_tool_options = nullptr;  // Applied before the arguments.
  const char* java_options = nullptr;       // Applied after them.
  bool ignore_unrecognized = false;         // As in JavaVMInitArgs.
};

// Fills `options` and `flags`, and configures the log. Returns a message if an option is wrong.
[[nodiscard]] std::optional<std::string> parse_options(const OptionSources& sources, Options& options,
                                                       Flags& flags);

// What JNI_CreateJavaVM calls: parses the arguments and the environment into the global flags, and
// prints the notices. If an option is wrong, it prints why and returns nothing.
std::optional<Options> process_options(std::span<const std::string_view> arguments, bool ignore_unrecognized);

// Every option and flag.
std::string options_help();

}  // namespace cortado
