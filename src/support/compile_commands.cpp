#include "support/compile_commands.h"

#include <algorithm>
#include <cctype>

#include "support/format.h"
#include "support/nearest_name.h"
#include "support/os.h"
#include "support/text.h"

namespace cortado {
namespace {

// In the order of CompileCommand.
constexpr std::string_view kCommands[] = {"exclude",    "compileonly", "inline",
                                          "dontinline", "blackhole",   "print"};
constexpr std::string_view kIgnoredCommands[] = {
    "log", "break", "option", "help", "PrintAssembly", "PrintInlining", "BackgroundCompilation"};
constexpr std::string_view kSeparators = ", \t\r";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(
      left, right, [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(kSeparators));
  text.remove_prefix(word.size());
  return word;
}

bool name_matches(std::string_view pattern, std::string_view name) {
  const bool any_start = take_prefix(pattern, "*");
  const bool any_end = pattern.ends_with('*');
  if (any_end) pattern.remove_suffix(1);
  if (any_start) return any_end ? name.find(pattern) != std::string_view::npos : name.ends_with(pattern);
  return any_end ? name.starts_with(pattern) : name == pattern;
}

bool has_inner_wildcard(std::string_view pattern) {
  return pattern.size() > 2 && pattern.substr(1, pattern.size() - 2).find('*') != std::string_view::npos;
}

}  // namespace

std::optional<std::string> MethodPattern::parse(std::string_view text) {
  const size_t parenthesis = std::min(text.find('('), text.size());
  std::string_view rest = text.substr(parenthesis);
  std::string_view names = text.substr(0, parenthesis);
  descriptor = take_word(rest);

  holder = take_word(names);
  name = take_word(names);
  if (name.empty()) {
    const bool has_colons = holder.find("::") != std::string::npos;
    const size_t split = has_colons ? holder.find("::") : holder.rfind('.');
    if (split == std::string::npos) return "expected Class.method or Class::method";
    name = holder.substr(split + (has_colons ? 2 : 1));
    holder.resize(split);
  }
  if (holder.empty() || name.empty()) return "the class or the method is missing";
  if (!take_word(names).empty() || !take_word(rest).empty()) return "there is more text after the method";
  if (has_inner_wildcard(holder) || has_inner_wildcard(name)) return "* may only start or end a name";
  std::ranges::replace(holder, '.', '/');
  return std::nullopt;
}

bool MethodPattern::matches(const MethodName& method) const {
  return name_matches(name, method.name) && name_matches(holder, method.holder) &&
         method.descriptor.starts_with(descriptor);
}

std::optional<std::string> CompileCommands::add(std::string_view line) {
  std::string_view pattern = line;
  const std::string_view word = take_word(pattern);
  if (word.empty() || word.starts_with('#')) return std::nullopt;
  const auto is_word = [&](std::string_view name) { return equal_ignoring_case(word, name); };
  if (is_word("quiet")) {
    is_quiet_ = true;
    return std::nullopt;
  }
  if (std::ranges::any_of(kIgnoredCommands, is_word)) {
    notices.push_back(
        fmt::format("Cortado ignores the compile command '{}'; see -XX:+PrintCompilation", word));
    return std::nullopt;
  }
  const auto* known = std::ranges::find_if(kCommands, is_word);
  if (known == std::end(kCommands)) {
    NearestName nearest(word);
    for (const std::string_view name : kCommands) nearest.consider(name);
    return fmt::format("Unrecognized compile command '{}'{}", word, nearest.suggestion());
  }

  Rule rule{static_cast<CompileCommand>(known - kCommands), {}};
  if (const std::optional<std::string> error = rule.pattern.parse(pattern)) {
    return fmt::format("Invalid compile command '{}': {}", line, *error);
  }
  if (!is_quiet_) {
    echoes.push_back(fmt::format("CompileCommand: {0} {1}.{2}{3} bool {0} = true", *known,
                                 rule.pattern.holder, rule.pattern.name, rule.pattern.descriptor));
  }
  rules_.push_back(std::move(rule));
  return std::nullopt;
}

std::optional<std::string> CompileCommands::add_file(const std::string& path) {
  const std::optional<MappedFile> file = MappedFile::open(path.c_str());
  if (!file) return fmt::format("Cannot read the compile command file {}", path);
  std::string_view text(reinterpret_cast<const char*>(file->bytes().data()), file->bytes().size());
  take_prefix(text, kByteOrderMark);
  for (int number = 1; !text.empty(); ++number) {
    for (std::string_view line = take_until(text, '\n'); !line.empty();) {
      if (const std::optional<std::string> error = add(take_until(line, '\r'))) {
        return fmt::format("{}:{}: {}", path, number, *error);
      }
    }
  }
  return std::nullopt;
}

bool CompileCommands::applies(CompileCommand command, const MethodName& method) const {
  return std::ranges::any_of(
      rules_, [&](const Rule& rule) { return rule.command == command && rule.pattern.matches(method); });
}

bool CompileCommands::has_any(CompileCommand command) const {
  return std::ranges::count(rules_, command, &Rule::command) != 0;
}

bool CompileCommands::forbids_compiling(const MethodName& method) const {
  return applies(CompileCommand::kExclude, method) ||
         (has_any(CompileCommand::kCompileOnly) && !applies(CompileCommand::kCompileOnly, method));
}

CompileCommands& compile_commands() {
  static auto* const commands = new CompileCommands;
  return *commands;
}

}  // namespace cortado
