#include "image/assumptions.h"

#include <algorithm>
#include <set>

#include "image/resumption.h"
#include "jdk/launch.h"
#include "runtime/linking/resolution_cache.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/loader_tables.h"
#include "support/format.h"
#include "support/text.h"

namespace cortado {
namespace {

constexpr std::string_view kPropertiesOfOneProcess[] = {
    "user.dir",       "user.home",         "user.name",        "user.language",   "user.country",
    "user.timezone",  "file.encoding",     "sun.jnu.encoding", "native.encoding", "java.home",
    "java.io.tmpdir", "java.library.path", "java.class.path",  "os.version"};

// Their initialisers read the environment, the file system, a clock or the machine, or set up a library.
constexpr std::string_view kClassesOfOneProcess[] = {"java/io/Console",
                                                     "java/io/ObjectStreamClass;",
                                                     "java/io/RandomAccessFile",
                                                     "java/lang/ProcessEnvironment",
                                                     "java/lang/ProcessHandleImpl",
                                                     "java/lang/ProcessImpl",
                                                     "java/net/Inet",
                                                     "java/nio/Bits",
                                                     "java/security/Security;",
                                                     "java/time/",
                                                     "java/util/Random",
                                                     "java/util/SplittableRandom",
                                                     "java/util/TimeZone",
                                                     "java/util/concurrent/ForkJoinPool",
                                                     "java/util/concurrent/ThreadLocalRandom",
                                                     "java/util/zip/",
                                                     "jdk/internal/jimage/",
                                                     "jdk/internal/loader/LibraryPaths",
                                                     "jdk/internal/util/random/",
                                                     "sun/nio/ch/",
                                                     "sun/nio/fs/",
                                                     "sun/security/provider/"};

// Renewed classes read these, but what the boot then did with them is not repeated.
constexpr std::string_view kPropertiesActedOnOnce[] = {"java.security.manager", "java.system.class.loader",
                                                       "jdk.boot.class.path.append", "file.separator",
                                                       "path.separator"};

bool lists(std::string_view assumptions, std::string_view kind, std::string_view name) {
  return assumptions.find(fmt::format("\n{} {}\n", kind, name)) != std::string_view::npos;
}

void for_each_initialized_class(FunctionRef<void(Class&)> action) {
  for (const LoaderData* loader : all_loaders()) {
    loader->for_each_class([&](Class& cls) {
      if (cls.file != nullptr && cls.is_initialized()) action(cls);
    });
  }
}

// A normal boot has the library's own report of a malformed one.
bool is_package_grant(std::string_view text) {
  const std::string_view module = take_until(text, '/');
  const std::string_view package = take_until(text, '=');
  return !module.empty() && module.find('=') == std::string_view::npos && !package.empty() &&
         package.find('/') == std::string_view::npos && text.find_first_not_of(',') != std::string_view::npos;
}

// The launchers of javac and of source files name the modules that any program on the class path gets.
bool keeps_module_graph(std::string_view assumptions, const Options& options,
                        const SystemProperty& property) {
  if (property.name.starts_with("jdk.module.addmods.")) return property.value == "ALL-DEFAULT";
  if (property.name == "jdk.module.main")
    return options.find_property("jdk.module.addmods.0") != nullptr &&
           lists(assumptions, "module", property.value);
  return (property.name.starts_with("jdk.module.addexports.") ||
          property.name.starts_with("jdk.module.addopens.")) &&
         is_package_grant(property.value);
}

}  // namespace

// A property is read by a constant's name, so the constants that have been used include all that were.
std::string list_assumptions() {
  std::set<std::string_view> names(std::begin(kPropertiesActedOnOnce), std::end(kPropertiesActedOnOnce));
  for_each_initialized_class([&](Class& cls) {
    if (is_renewed_on_resuming(cls.name.view())) return;
    const ConstantPool& pool = cls.file->pool;
    for (uint16_t i = 1; i < pool.size(); ++i) {
      if (pool.tag(CpIndex{i}) != CpTag::kString || !PoolSlot(cls, CpIndex{i}).outcome().is_known()) continue;
      const std::string_view text = pool.string(CpIndex{i}).view();
      if (text.find('.') != std::string_view::npos && text.find_first_of(" \n/") == std::string_view::npos)
        names.insert(text);
    }
  });
  std::string lines = "\n";
  for (const std::string_view name : names) lines += fmt::format("property {}\n", name);
  for (const LoaderData* loader : all_loaders()) {
    for (const Symbol module : loader->tables->module_names) lines += fmt::format("module {}\n", module);
  }
  return lines;
}

std::optional<std::string> find_captured_state(std::string_view assumptions) {
  std::optional<std::string> found;
  for (const std::string_view name : kPropertiesOfOneProcess) {
    if (lists(assumptions, "property", name)) found = name;
  }
  // An image can take exports and opens on, but never back.
  for (const SystemProperty& property : launch().options.properties) {
    if (property.name.starts_with("jdk.module.")) found = property.name;
  }
  for_each_initialized_class([&](const Class& cls) {
    const auto is_prefix = [&](std::string_view prefix) {
      return fmt::format("{};", cls.name).starts_with(prefix);
    };
    if (!cls.is_hidden && std::ranges::any_of(kClassesOfOneProcess, is_prefix)) found = cls.name.view();
  });
  return found;
}

std::optional<std::string> find_disagreement(std::string_view assumptions, const Options& options) {
  if (!options.boot_class_path_append.empty()) return "the boot class path is extended";
  if (options.system_assertions) return "system assertions are on";
  for (const AssertionDirective& directive : options.assertion_directives) {
    const std::string_view root = std::string_view(directive.name).substr(0, directive.name.find('.'));
    if (directive.enabled && (root == "java" || root == "jdk" || root == "sun"))
      return fmt::format("assertions are on in {}", directive.name);
  }
  for (const SystemProperty& property : options.properties) {
    const bool agrees = property.name.starts_with("jdk.module.")
                            ? keeps_module_graph(assumptions, options, property)
                            : !lists(assumptions, "property", property.name);
    if (!agrees) return fmt::format("the library reads {} as it boots", property.name);
  }
  return std::nullopt;
}

}  // namespace cortado
