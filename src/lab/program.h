// The Java program under study, given as it would be to `java`.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lab/files.h"
#include "lab/process.h"
#include "lab/setting.h"

namespace cortado::lab {

struct Program {
  static constexpr double kDefaultTimeLimit = 300;

  // The setting's flags follow the program's own, and so override them. Throws Error without a main.
  std::vector<std::string> command_line(const Setting& setting) const;
  Run run(const Setting& setting) const { return run_process(command_line(setting), time_limit); }

  // Where classes are found: the jar, or else -cp, $CLASSPATH or the current folder.
  std::string effective_class_path() const;

  std::vector<std::string> given;        // As the user wrote it.
  std::vector<std::string> jvm_options;  // Without the class path.
  std::string class_path;                // Empty if none was given.
  std::vector<std::string> main;         // {"Main"}, {"-jar", file} or {"-m", module}; empty if none.
  std::vector<std::string> arguments;
  std::string source_file;  // The path of Foo.java, if that is how it was given.
  double time_limit = kDefaultTimeLimit;
  std::shared_ptr<const TemporaryFolder> compiled_classes;
};

// Takes apart the words that would follow `java`. `main` may still be a source file.
Program parse_program(const std::vector<std::string>& words);

// The same, and compiles a source file once, with -g, so that no run includes javac. Throws Error.
Program prepare_program(const std::vector<std::string>& words);

}  // namespace cortado::lab
