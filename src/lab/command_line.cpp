#include "lab/command_line.h"

#include <CLI/CLI.hpp>
#include <deque>

#include "lab/error.h"
#include "lab/files.h"
#include "lab/java_options.h"

namespace cortado::lab {
namespace {

bool is_positional(const Option& option) { return !option.name.starts_with('-'); }

struct DividedWords {
  std::vector<std::string> ours;
  std::vector<std::string> program;
};

DividedWords divide(const std::vector<Option>& options, const std::vector<std::string>& words) {
  DividedWords divided;
  std::deque<std::string> rest(words.begin(), words.end());
  const auto take_into = [&](std::vector<std::string>& list) {
    if (rest.empty()) throw Error("{} needs a value", list.back());
    list.push_back(std::move(rest.front()));
    rest.pop_front();
  };
  auto missing_positionals = std::ranges::count_if(options, is_positional);
  // As in `java`, an @argfile names no further ones.
  size_t words_after_file = rest.size();
  while (!rest.empty()) {
    const std::string word = rest.front();
    const std::string name = word.substr(0, word.find('='));
    const auto option = std::ranges::find(options, name, &Option::name);
    if (word.starts_with('@') && rest.size() <= words_after_file) {
      rest.pop_front();
      words_after_file = rest.size();
      const std::vector<std::string> contents = split_words(read_file(word.substr(1)));
      rest.insert(rest.begin(), contents.begin(), contents.end());
    } else if (word == "--help" || word == "-h") {
      take_into(divided.ours);
    } else if (option != options.end() && !is_positional(*option)) {
      take_into(divided.ours);
      if (name == word && !std::holds_alternative<bool*>(option->variable)) take_into(divided.ours);
    } else if (!word.starts_with('-') && missing_positionals > 0) {
      --missing_positionals;
      take_into(divided.ours);
    } else if (starts_main(word)) {
      break;
    } else if (word.starts_with("--") && !is_long_java_option(name)) {
      throw Error("{} is an option neither of this command nor of java; --help lists the command's", name);
    } else {
      take_into(divided.program);
      if (takes_next_word(word)) take_into(divided.program);
    }
  }
  divided.program.insert(divided.program.end(), rest.begin(), rest.end());
  return divided;
}

template <typename Value>
void declare(CLI::App& app, const Option& option, Value& variable) {
  if constexpr (std::is_same_v<Value, bool>) {
    app.add_flag(option.name, variable, option.help);
  } else {
    CLI::Option* declared = app.add_option(option.name, variable, option.help);
    declared->type_name(option.value_name)->required(is_positional(option))->allow_extra_args(false);
    if constexpr (std::is_arithmetic_v<Value>) {
      declared->capture_default_str()->check([](const std::string& text) {
        const double number = std::strtod(text.c_str(), nullptr);
        return number >= 0 && std::isfinite(number) ? "" : text + " is negative or not finite";
      });
    }
  }
}

}  // namespace

CommandLine parse_command_line(const std::string& command, const std::string& summary,
                               const std::vector<Option>& options, const std::vector<std::string>& words) {
  CLI::App app(summary, "cortado-lab " + command);
  app.footer("The program follows, as it would follow `java`: Foo.java, -cp classes Main, or -jar app.jar.");
  for (const Option& option : options)
    std::visit([&](auto* variable) { declare(app, option, *variable); }, option.variable);

  DividedWords divided = divide(options, words);
  std::ranges::reverse(divided.ours);  // CLI11 takes words from the back.
  try {
    app.parse(divided.ours);
  } catch (const CLI::CallForHelp&) {
    return {app.help(), {}};
  } catch (const CLI::ParseError& error) {
    throw Error("{}", error.what());
  }
  return {std::nullopt, std::move(divided.program)};
}

}  // namespace cortado::lab
