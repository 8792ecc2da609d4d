#include "lab/program.h"

#include <cstdlib>

#include "lab/error.h"
#include "lab/java_options.h"
#include "lab/source_file.h"
#include "support/text.h"

namespace cortado::lab {

std::vector<std::string> Program::command_line(const Setting& setting) const {
  if (main.empty()) throw Error("no program is given; name Foo.java, -cp classes Main, or -jar app.jar");
  std::vector<std::string> words = {setting.launcher};
  if (!class_path.empty()) words.insert(words.end(), {"-cp", class_path});
  for (const auto* part : {&jvm_options, &setting.flags, &main, &arguments})
    words.insert(words.end(), part->begin(), part->end());
  return words;
}

std::string Program::effective_class_path() const {
  if (!main.empty() && main[0] == "-jar") return main[1];
  if (!class_path.empty()) return class_path;
  const char* from_environment = std::getenv("CLASSPATH");
  return from_environment != nullptr ? from_environment : ".";
}

Program parse_program(const std::vector<std::string>& words) {
  Program program;
  program.given = words;
  auto next = words.begin();
  const auto take_value = [&](const std::string& option) {
    if (next == words.end()) throw Error("{} needs a value", option);
    return *next++;
  };
  while (next != words.end() && program.main.empty()) {
    const std::string& word = *next++;
    std::string_view value = word;
    if (take_prefix(value, "--module=")) {
      program.main = {"-m", std::string(value)};
    } else if (!word.starts_with('-')) {
      program.main = {word};
    } else if (starts_main(word)) {
      program.main = {word == "-jar" ? word : "-m", take_value(word)};
    } else if (word == "-cp" || word == "-classpath" || word == "--class-path") {
      program.class_path = take_value(word);
    } else if (take_prefix(value, "--class-path=") || take_prefix(value, "-Djava.class.path=")) {
      program.class_path = value;
    } else if (takes_next_word(word)) {
      // One word for each option lets a command add and drop options singly.
      program.jvm_options.push_back((word == "-p" ? "--module-path" : word) + '=' + take_value(word));
    } else {
      program.jvm_options.push_back(word);
    }
  }
  program.arguments.assign(next, words.end());
  return program;
}

Program prepare_program(const std::vector<std::string>& words) {
  Program program = parse_program(words);
  if (names_source_file(program)) compile_source_file(program);
  return program;
}

}  // namespace cortado::lab
