#include "support/options.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "support/check.h"
#include "support/format.h"
#include "support/host.h"
#include "support/log.h"
#include "support/option_table.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr uint64_t kSmallestHeap = 2 * MiB;

// Splits at blanks, except between single or double quotes, which are dropped.
OptionError append_words(std::string_view source, std::string_view text, std::vector<std::string>& words) {
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) return fmt::format("Unmatched quote in {}", source);
  return std::nullopt;
}

OptionError append_variable(std::string_view variable, const char* text, std::vector<std::string>& words,
                            Options& options) {
  if (text == nullptr || *text == '\0') return std::nullopt;
  options.notices.push_back(fmt::format("Picked up {}: {}", variable, text));
  return append_words(variable, text, words);
}

// Puts the words of each -XX:VMOptionsFile in its place.
OptionError expand_option_files(std::vector<std::string>& arguments) {
  constexpr std::string_view kOption = "-XX:VMOptionsFile=";
  for (std::string& argument : std::exchange(arguments, {})) {
    if (!argument.starts_with(kOption)) {
      arguments.push_back(std::move(argument));
      continue;
    }
    const std::string path = argument.substr(kOption.size());
    const std::optional<MappedFile> file = MappedFile::open(path.c_str());
    if (!file) return fmt::format("Could not open options file '{}'", path);
    const std::string_view text(reinterpret_cast<const char*>(file->bytes().data()), file->bytes().size());
    if (text.find(kOption) != std::string_view::npos)
      return fmt::format("Options file '{}' names another", path);
    if (auto error = append_words(path, text, arguments)) return error;
  }
  return std::nullopt;
}

// The launcher adds these for its own ends, and the three words are JNI's hooks.
bool is_from_user(std::string_view argument) {
  return argument.starts_with('-') && !argument.starts_with("-Djava.class.path=") &&
         !argument.starts_with("-Dsun.java.command=") && !argument.starts_with("-Dsun.java.launcher");
}

// Settles what depends on more than one option.
OptionError reconcile(Options& options, Flags& flags) {
  if (flags.TieredStopAtLevel == 0) flags.UseCompiler = false;
  if (flags.Deterministic) flags.ParallelGCThreads = 1;
  if (!flags.UseCompiler) flags.CompileAtFirstCall = false;
  if (flags.MaxHeapSize != 0 && flags.MaxHeapSize < kSmallestHeap) {
    return fmt::format("Too small maximum heap: {} bytes, and the least is {}M", flags.MaxHeapSize,
                       kSmallestHeap / MiB);
  }
  if (flags.MaxHeapSize != 0 && flags.InitialHeapSize > flags.MaxHeapSize) {
    return "Initial heap size (-Xms) set to a larger value than the maximum heap size (-Xmx)";
  }
  if (flags.given[static_cast<size_t>(Flag::MaxDirectMemorySize)]) {
    options.set_property("sun.nio.MaxDirectMemorySize", std::to_string(flags.MaxDirectMemorySize));
  }
  return std::nullopt;
}

void print_flags() {
  fmt::print("[Global flags]\n");
  for (const FlagDescription& flag : describe_flags(flags())) {
    fmt::print("{:>9} {:<40} = {:<24} {{{}}}\n", flag.type, flag.name, flag.value,
               flag.given ? "command line" : "default");
  }
  std::fflush(stdout);
}

bool is_within_package(std::string_view class_name, std::string_view package) {
  if (package.empty()) return class_name.find('.') == std::string_view::npos;
  return class_name.starts_with(package) && class_name.substr(package.size()).starts_with('.');
}

}  // namespace

const std::string* Options::find_property(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &SystemProperty::name);
  return found == properties.end() ? nullptr : &found->value;
}

void Options::set_property(std::string_view name, std::string_view value) {
  const auto found = std::ranges::find(properties, name, &SystemProperty::name);
  if (found == properties.end()) {
    properties.push_back({std::string(name), std::string(value)});
  } else {
    found->value = value;
  }
}

bool Options::assertions_enabled(std::string_view binary_name, bool is_system_class) const {
  // The most specific directive decides, and among equals the last. A class's own name is longer
  // than that of any package around it.
  const AssertionDirective* deciding = nullptr;
  for (const AssertionDirective& directive : assertion_directives) {
    const bool applies =
        directive.is_package ? is_within_package(binary_name, directive.name) : binary_name == directive.name;
    if (applies && (deciding == nullptr || directive.name.size() >= deciding->name.size()))
      deciding = &directive;
  }
  if (deciding != nullptr) return deciding->enabled;
  return is_system_class ? system_assertions : user_assertions;
}

std::optional<std::string> parse_options(const OptionSources& sources, Options& options, Flags& flags) {
  std::vector<std::string> arguments;
  if (auto error = append_variable("JAVA_TOOL_OPTIONS", sources.java_tool_options, arguments, options))
    return error;
  arguments.insert(arguments.end(), sources.arguments.begin(), sources.arguments.end());
  if (auto error = append_variable("_JAVA_OPTIONS", sources.java_options, arguments, options)) return error;
  if (auto error = expand_option_files(arguments)) return error;

  // This flag also covers the options before it.
  OptionTarget target{options, flags, sources.ignore_unrecognized};
  for (const std::string& argument : arguments) {
    if (argument == "-XX:+IgnoreUnrecognizedVMOptions") target.ignore_unrecognized = true;
    if (argument == "-XX:-IgnoreUnrecognizedVMOptions") target.ignore_unrecognized = false;
  }
  for (const std::string& argument : arguments) {
    if (auto error = apply_option(target, argument)) return error;
    if (is_from_user(argument)) options.input_arguments.push_back(argument);
  }
  return reconcile(options, flags);
}

std::optional<Options> process_options(std::span<const std::string_view> arguments,
                                       bool ignore_unrecognized) {
  // A set-user-ID program must not take options from its caller's environment.
  const OptionSources sources{arguments, secure_getenv("JAVA_TOOL_OPTIONS"), secure_getenv("_JAVA_OPTIONS"),
                              ignore_unrecognized};
  Options options;
  const OptionError error = parse_options(sources, options, mutable_flags());
  for (const std::string& notice : options.notices) print_message(stderr, fmt::format("{}\n", notice));
  if (error) {
    print_message(stderr, fmt::format("{}\n", *error));
    return std::nullopt;
  }
  compile_commands() = options.compile_commands;
  for (const std::string& notice : compile_commands().notices)
    print_message(stderr, fmt::format("{}\n", notice));
  for (const std::string& echo : compile_commands().echoes) fmt::print("{}\n", echo);
  std::fflush(stdout);
  if (flags().PrintGC || flags().PrintGCDetails) {
    CHECK(!configure_log((flags().PrintGCDetails ? "gc*:" : "gc:") + options.gc_log_output).has_value());
  }
  if (flags().PrintFlagsFinal) print_flags();
  return options;
}

std::string options_help() {
  return fmt::format("Options:\n{}\nFlags, with their defaults:\n{}", option_table_help(), flags_help());
}

}  // namespace cortado
