#include "support/option_table.h"

#include <algorithm>

#include "support/format.h"
#include "support/hotspot_flags.h"
#include "support/log.h"
#include "support/nearest_name.h"
#include "support/text.h"

namespace cortado {
namespace {

// One option as the user wrote it, with what its row says about it.
struct Use {
  OptionTarget& target;
  std::string_view argument;
  std::string_view value;   // The part of the argument that matched the row's <placeholder>.
  std::string_view detail;  // From the row.
};

struct Row {
  // Alternatives are joined by "|". One with a <placeholder> matches every argument that starts
  // with the text before it.
  std::string_view spellings;
  OptionError (*action)(const Use&);
  std::string_view detail;
  std::string_view help;  // Empty for an option that is not worth listing.
};

OptionError accept(const Use& /*use*/) { return std::nullopt; }

OptionError refuse(const Use& use) {
  return fmt::format("{} is not supported: {}", use.argument, use.detail);
}

OptionError accept_with_notice(const Use& use) {
  use.target.options.notices.push_back(fmt::format("Cortado ignores {}: {}", use.argument, use.detail));
  return std::nullopt;
}

// The detail lists flag settings. One that ends in "=" takes the value.
OptionError set_flags(const Use& use) {
  for (std::string_view settings = use.detail; !settings.empty();) {
    std::string setting(take_until(settings, ' '));
    if (setting.ends_with('=')) setting += use.value;
    if (const OptionError error = apply_flag(use.target.flags, setting)) {
      return fmt::format("Invalid option {}: {}", use.argument, *error);
    }
  }
  return std::nullopt;
}

OptionError set_max_heap_size(const Use& use) {
  if (parse_size(use.value) == 0) return fmt::format("Invalid maximum heap size: {}", use.argument);
  return set_flags(use);
}

OptionError set_stack_size(const Use& use) {
  const std::optional<uint64_t> bytes = parse_size(use.value);
  if (!bytes || *bytes > 1 * GiB)
    return fmt::format("Invalid thread stack size: {} (the most is 1G)", use.argument);
  return apply_flag(use.target.flags, fmt::format("ThreadStackSize={}", align_up(*bytes, KiB) / KiB));
}

OptionError set_any_flag(const Use& use) {
  const std::string_view name = flag_name_in(use.value);
  if (!find_flag(name)) {
    if (const std::optional<std::string_view> instead = what_replaces_hotspot_flag(use.value)) {
      return instead->empty() ? std::nullopt
                              : accept_with_notice({use.target, use.argument, use.value, *instead});
    }
    if (use.target.ignore_unrecognized) return std::nullopt;
    return unknown_flag_message(name, hotspot_flag_names());
  }
  return apply_flag(use.target.flags, use.value);
}

template <bool Options::* kMember, bool kValue = true>
OptionError set_switch(const Use& use) {
  use.target.options.*kMember = kValue;
  return std::nullopt;
}

OptionError set_log(const Use& use) {
  if (const OptionError error = configure_log(use.detail.empty() ? use.value : use.detail)) {
    return fmt::format("Invalid option {}: {}", use.argument, *error);
  }
  return std::nullopt;
}

OptionError log_collections_to_file(const Use& use) {
  use.target.options.gc_log_output = fmt::format("file=\"{}\"", use.value);
  return set_log({use.target, use.argument, "gc:" + use.target.options.gc_log_output, ""});
}

template <bool kEnabled>
OptionError add_assertion_directive(const Use& use) {
  const bool is_package = use.value.ends_with("...");
  std::string name(use.value.substr(0, use.value.size() - (is_package ? 3 : 0)));
  std::ranges::replace(name, '/', '.');
  if (use.value.empty()) {
    use.target.options.user_assertions = kEnabled;
  } else {
    use.target.options.assertion_directives.push_back({std::move(name), is_package, kEnabled});
  }
  return std::nullopt;
}

OptionError append_to_boot_class_path(const Use& use) {
  for (std::string_view entries = use.value; !entries.empty();) {
    const std::string_view entry = take_until(entries, ':');
    if (!entry.empty()) use.target.options.boot_class_path_append.emplace_back(entry);
  }
  return std::nullopt;
}

// The detail names a property. One that ends in a dot is numbered from zero.
OptionError set_module_property(const Use& use) {
  Options& options = use.target.options;
  std::string name(use.detail);
  if (name.ends_with('.')) {
    name += std::to_string(std::ranges::count_if(options.properties, [&](const SystemProperty& property) {
      return property.name.starts_with(use.detail);
    }));
  }
  options.set_property(name, use.value);
  return std::nullopt;
}

OptionError patch_module(const Use& use) {
  std::string_view path = use.value;
  const std::string_view module = take_until(path, '=');
  if (module.size() == use.value.size())
    return fmt::format("Missing '=' after the module name in {}", use.argument);
  use.target.options.module_patches.push_back({std::string(module), std::string(path)});
  return set_module_property(use);
}

OptionError add_compile_command(const Use& use) { return use.target.options.compile_commands.add(use.value); }

OptionError add_compile_command_file(const Use& use) {
  return use.target.options.compile_commands.add_file(std::string(use.value));
}

OptionError define_property(const Use& use);

constexpr std::string_view kNoAgents = "Cortado has no JVMTI, so it runs no agents";

// clang-format off
constexpr Row kRows[] = {
    {"-D<name=value>", define_property, "", "Set a system property."},
    {"-XX:CompileCommand=<command,Class.method>", add_compile_command, "", "For matching methods: exclude, compileonly, inline, dontinline or blackhole. Or: quiet."},
    {"-XX:CompileCommandFile=<path>", add_compile_command_file, "", "Read such commands from a file, one a line."},
    {"-XX:VMOptionsFile=<file>", accept, "", "Read more options from a file."},  // Expanded before the table is used.
    {"-XX:StartFlightRecording<settings>", refuse, "Cortado has no Flight Recorder", ""},
    {"-XX:<flag>", set_any_flag, "", "Set one of the flags below: +Name, -Name or Name=value."},
    {"-Xhelp", set_switch<&Options::help_requested>, "", "Print this text."},

    {"-Xint", set_flags, "-UseCompiler -CompileAtFirstCall", "Only interpret."},
    {"-Xcomp", set_flags, "+UseCompiler +CompileAtFirstCall", "Compile each method at its first call."},
    {"-Xmixed", set_flags, "+UseCompiler -CompileAtFirstCall", "Interpret, and compile what is hot (the default)."},

    {"-Xshare:auto", set_flags, "+UseSharedSpaces -RequireSharedSpaces", "Start from the start-up image if it suits (the default)."},
    {"-Xshare:on", set_flags, "+UseSharedSpaces +RequireSharedSpaces", "The same, and say why if it does not."},
    {"-Xshare:off", set_flags, "-UseSharedSpaces", "Boot the class library from its class files."},
    {"-Xshare:dump", set_flags, "+DumpSharedSpaces", "Make the image, and exit."},

    {"-Xms<size>", set_flags, "InitialHeapSize=", "Heap size at start."},
    {"-Xmx<size>", set_max_heap_size, "MaxHeapSize=", "Largest heap size."},
    {"-Xmn<size>", set_flags, "NewSize= MaxNewSize=", "Size of the young generation."},
    {"-Xss<size>", set_stack_size, "", "Stack size of a Java thread."},

    {"-Xlog:async", accept_with_notice, "each line is written at once", ""},
    {"-Xloggc:<file>", log_collections_to_file, "", ""},
    {"-Xlog|-Xlog:<tags[:output[:decorators]]>", set_log, "", "Log, as in -Xlog:gc, -Xlog:gc*:file=gc.log or -Xlog:class+load."},
    {"-verbose:gc", set_log, "gc", "Log each collection."},
    {"-verbose|-verbose:class", set_log, "class+load,class+unload", "Log each class that is loaded or unloaded."},
    {"-verbose:jni", set_log, "jni+resolve", ""},

    {"-ea|-enableassertions", set_switch<&Options::user_assertions>, "", "Enable assertions outside system classes."},
    {"-da|-disableassertions", set_switch<&Options::user_assertions, false>, "", "Disable them."},
    {"-ea:<name>|-enableassertions:<name>", add_assertion_directive<true>, "", "Enable them in a class, or in a package written p..."},
    {"-da:<name>|-disableassertions:<name>", add_assertion_directive<false>, "", "Disable them in a class or package."},
    {"-esa|-enablesystemassertions", set_switch<&Options::system_assertions>, "", "Enable them in system classes."},
    {"-dsa|-disablesystemassertions", set_switch<&Options::system_assertions, false>, "", "Disable them in system classes."},

    {"-Xverify|-Xverify:all|-Xfuture", set_flags, "+BytecodeVerificationLocal +BytecodeVerificationRemote", "Verify every class."},
    {"-Xverify:remote", set_flags, "-BytecodeVerificationLocal +BytecodeVerificationRemote", "Verify all but the boot loader's classes (the default)."},
    {"-Xverify:none", set_flags, "-BytecodeVerificationLocal -BytecodeVerificationRemote", "Verify nothing."},
    {"-Xbootclasspath/a:<path>", append_to_boot_class_path, "", "Append to the boot loader's class path."},
    {"--enable-preview", set_switch<&Options::enable_preview>, "", "Accept classes that use preview features."},
    {"-Xrs", set_switch<&Options::reduce_signal_usage>, "", "Leave SIGINT, SIGTERM, SIGHUP and SIGQUIT alone."},

    {"--module-path=<path>", set_module_property, "jdk.module.path", "Where to find modules."},
    {"--upgrade-module-path=<path>", set_module_property, "jdk.module.upgrade.path", "Where to find replacements for upgradeable modules."},
    {"--limit-modules=<modules>", set_module_property, "jdk.module.limitmods", "Limit the observable modules."},
    {"--add-modules=<modules>", set_module_property, "jdk.module.addmods.", "Resolve more root modules."},
    {"--add-reads=<module=targets>", set_module_property, "jdk.module.addreads.", "Let a module read others."},
    {"--add-exports=<module/package=targets>", set_module_property, "jdk.module.addexports.", "Export a package."},
    {"--add-opens=<module/package=targets>", set_module_property, "jdk.module.addopens.", "Open a package to reflection."},
    {"--patch-module=<module=path>", patch_module, "jdk.module.patch.", "Override or extend a module's classes."},
    {"--enable-native-access=<modules>", set_module_property, "jdk.module.enable.native.access.", "Let modules call restricted methods."},

    // These ask for what holds anyway, or are JNI's hooks, whose addresses come apart from the text.
    {"-Xdebug|-Xnoagent|vfprintf|exit|abort", accept, "", ""},
    {"-verbose:module", accept_with_notice, "--show-module-resolution lists the modules", ""},
    {"-Xbatch", accept_with_notice, "its own tiers decide when to compile", ""},
    {"-Xcheck:jni", accept_with_notice, "JNI calls are not checked further", ""},
    {"-Xnoclassgc", accept_with_notice, "class unloading has no switch", ""},
    {"--illegal-access=<mode>", accept_with_notice, "Java 17 removed it; use --add-opens", ""},
    {"-Xbootclasspath:<path>|-Xbootclasspath/p:<path>", refuse, "Java 9 removed it; use --patch-module", ""},
    {"-javaagent:<jar>|-agentlib:<name>|-agentpath:<path>|-Xrun<name>", refuse, kNoAgents, ""},
};
// clang-format on

// Setting one directly would upset the numbering, and hide it from the VM's own module checks.
bool is_module_option_property(std::string_view name) {
  return std::ranges::any_of(kRows, [&](const Row& row) {
    return row.detail.starts_with("jdk.module.") &&
           (row.detail.ends_with('.') ? name.starts_with(row.detail) : name == row.detail);
  });
}

OptionError define_property(const Use& use) {
  std::string_view value = use.value;
  const std::string_view name = take_until(value, '=');
  if (is_module_option_property(name)) {
    return accept_with_notice({use.target, use.argument, use.value, "the module options set this property"});
  }
  use.target.options.set_property(name, value);
  return std::nullopt;
}

}  // namespace

OptionError apply_option(OptionTarget& target, std::string_view argument) {
  for (const Row& row : kRows) {
    for (std::string_view spellings = row.spellings; !spellings.empty();) {
      std::string_view placeholder = take_until(spellings, '|');
      const std::string_view prefix = take_until(placeholder, '<');
      std::string_view value = argument;
      if (take_prefix(value, prefix) && (value.empty() || !placeholder.empty())) {
        return row.action({target, argument, value, row.detail});
      }
    }
  }
  if (target.ignore_unrecognized) return std::nullopt;

  const size_t equals = argument.find('=');
  NearestName nearest(equals == std::string_view::npos ? argument : argument.substr(0, equals + 1));
  for (const Row& row : kRows) {
    for (std::string_view spellings = row.spellings; !row.help.empty() && !spellings.empty();) {
      const std::string_view spelling = take_until(spellings, '|');
      nearest.consider(spelling.substr(0, spelling.find('<')));
    }
  }
  return fmt::format("Unrecognized option: {}{}", argument, nearest.suggestion());
}

std::string option_table_help() {
  std::string help;
  for (const Row& row : kRows) {
    if (row.help.empty()) continue;
    for (std::string_view spellings = row.spellings; !spellings.empty();) {
      help += fmt::format("  {}", take_until(spellings, '|'));
    }
    help += fmt::format("\n        {}\n", row.help);
  }
  return help;
}

}  // namespace cortado
