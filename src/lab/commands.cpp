#include "lab/commands.h"

#include <memory>
#include <nlohmann/json.hpp>

#include "lab/command.h"
#include "lab/command_line.h"
#include "lab/error.h"
#include "lab/files.h"
#include "lab/process.h"
#include "lab/terminal.h"

namespace cortado::lab {

#define COMMAND(name) std::unique_ptr<Command> make_##name##_command();
#include "lab/commands.def"
#undef COMMAND

namespace {

constexpr int kStatusOfError = 2;
constexpr int kStatusOfInterruption = 130;

struct NamedCommand {
  std::string name;
  std::unique_ptr<Command> (*make)();
};

std::vector<NamedCommand> all_commands() {
  return {
#define COMMAND(name) {#name, make_##name##_command},
#include "lab/commands.def"
#undef COMMAND
  };
}

std::string overview() {
  std::string text =
      "Usage: cortado-lab COMMAND [OPTIONS] PROGRAM\n\n"
      "PROGRAM is what follows `java`: Foo.java, -cp classes Main, or -jar app.jar, with any JVM\n"
      "options before it and its arguments after it.\n\nCommands:\n";
  for (const NamedCommand& command : all_commands())
    text += fmt::format("  {:<9}{}\n", command.name, command.make()->summary());
  return text + "\n`cortado-lab COMMAND --help` lists a command's options.\n";
}

int run_command(const std::string& name, Command& command, const std::vector<std::string>& words) {
  bool wants_json = false;
  std::string page_file;
  double time_limit = Program::kDefaultTimeLimit;
  std::vector<Option> options = command.options();
  options.push_back({"--json", "", "Print a JSON document in place of the table", &wants_json});
  options.push_back({"--html", "FILE", "Also write a self-contained page", &page_file});
  options.push_back({"--timeout", "SECONDS", "End a run that takes longer; 0 never does", &time_limit});

  const CommandLine line = parse_command_line(name, command.summary(), options, words);
  if (line.help) {
    fmt::print("{}", *line.help);
    return 0;
  }
  if (!page_file.empty()) check_writable(page_file);

  if (wants_json || !page_file.empty()) command.ask_for_details();
  catch_interrupts();
  Program program = prepare_program(line.program);
  program.time_limit = time_limit;
  Json document = new_document(name, program);
  command.run(program, document);
  document["interrupted"] = interrupted();

  clear_progress();
  fmt::print("{}", wants_json ? to_text(document) : command.text(document));
  if (!page_file.empty()) write_file(page_file, command.page(document));
  return interrupted() ? kStatusOfInterruption : command.exit_status(document);
}

int dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    fmt::print(stderr, "{}", overview());
    return kStatusOfError;
  }
  if (words[0] == "--help" || words[0] == "-h") {
    fmt::print("{}", overview());
    return 0;
  }
  if (words[0] == "--version") {
    fmt::print("cortado-lab {}\n", CORTADO_VERSION);
    return 0;
  }
  for (const NamedCommand& command : all_commands()) {
    if (command.name == words[0])
      return run_command(command.name, *command.make(), {words.begin() + 1, words.end()});
  }
  throw Error("'{}' is not a command; cortado-lab --help lists them", words[0]);
}

}  // namespace

std::string Command::page(const Json& /*document*/) const { throw Error("this command has no page"); }

int run_lab(const std::vector<std::string>& words) {
  try {
    return dispatch(words);
  } catch (const std::exception& error) {
    clear_progress();
    fmt::print(stderr, "cortado-lab: {}\n", printable_lines(error.what()));
    return interrupted() ? kStatusOfInterruption : kStatusOfError;
  }
}

}  // namespace cortado::lab
