#include "lab/source_file.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <utility>

#include "lab/error.h"
#include "lab/terminal.h"
#include "support/text.h"

namespace cortado::lab {
namespace {

constexpr std::string_view kOptionsOfJavacToo[] = {"--module-path", "--upgrade-module-path",
                                                   "--add-modules", "--limit-modules",
                                                   "--add-exports", "--enable-preview"};

bool is_source_option(const std::string& option) { return option.starts_with("--source="); }

bool is_name_part(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c >= 0x80; }

void skip_past(std::string_view& source, std::string_view end, bool has_escapes) {
  while (!source.empty() && !take_prefix(source, end))
    source.remove_prefix(has_escapes && source.size() > 1 && source[0] == '\\' ? 2 : 1);
}

// The next name or punctuation mark outside comments and literals; empty at the end.
std::string_view take_token(std::string_view& source) {
  while (!source.empty()) {
    if (take_prefix(source, "//")) {
      skip_past(source, "\n", false);
    } else if (take_prefix(source, "/*")) {
      skip_past(source, "*/", false);
    } else if (source[0] == '"' || source[0] == '\'') {
      const std::string_view quote = source.substr(0, source.starts_with(R"(""")") ? 3 : 1);
      source.remove_prefix(quote.size());
      skip_past(source, quote, true);
    } else {
      const size_t name_size = std::ranges::find_if_not(source, is_name_part) - source.begin();
      const std::string_view token = source.substr(0, std::max<size_t>(name_size, 1));
      source.remove_prefix(token.size());
      if (std::isspace(static_cast<unsigned char>(token[0])) == 0) return token;
    }
  }
  return {};
}

std::vector<std::string> javac_command(const Program& program, const std::string& classes) {
  // The installed JDK's own, so that a fault of the VM under study cannot spoil the classes.
  const auto jdk = std::filesystem::canonical(installed_path("jdk/lib/modules")).parent_path().parent_path();
  std::vector<std::string> words = {jdk / "bin/javac",
                                    "-J-XX:TieredStopAtLevel=1",
                                    "-J-XX:+UseSerialGC",
                                    "-g",
                                    "-proc:none",
                                    "-encoding",
                                    "UTF-8",
                                    "-sourcepath",
                                    "",
                                    "-d",
                                    classes,
                                    "-cp",
                                    program.effective_class_path()};
  for (const std::string& option : program.jvm_options) {
    if (is_source_option(option) ||
        std::ranges::count(kOptionsOfJavacToo, option.substr(0, option.find('='))) != 0)
      words.push_back(option);
  }
  return words;
}

}  // namespace

bool names_source_file(const Program& program) {
  return program.main.size() == 1 &&
         (program.main[0].ends_with(".java") || std::ranges::any_of(program.jvm_options, is_source_option));
}

SourceOutline outline_of(std::string_view source) {
  SourceOutline outline;
  std::string package;
  int depth = 0;
  bool is_public = false;
  for (std::string_view token; !(token = take_token(source)).empty();) {
    if (token == "{" || token == "(") ++depth;
    if (token == "}" || token == ")") --depth;
    if (depth > 0) continue;
    if (token == "package" || token == "import") {
      for (std::string_view part; !(part = take_token(source)).empty() && part != ";";) {
        if (token == "package") package += part;
      }
    } else if (token == "public") {
      is_public = true;
    } else if (token == "class" || token == "interface" || token == "enum" || token == "record") {
      const std::string name(take_token(source));
      if (outline.main_class.empty()) outline.main_class = package.empty() ? name : package + '.' + name;
      if (std::exchange(is_public, false)) outline.public_class = name;
    }
  }
  return outline;
}

void compile_source_file(Program& program) {
  program.source_file = program.main[0];
  std::string source = read_file(program.source_file);
  if (source.starts_with("#!")) source.replace(0, 2, "//");
  const SourceOutline outline = outline_of(source);
  if (outline.main_class.empty()) throw Error("{} declares no class", program.source_file);

  // javac reads a copy: unlike the source launcher, it wants a public class in a file of its name.
  program.compiled_classes = std::make_shared<TemporaryFolder>();
  const std::string stem = std::filesystem::path(program.source_file).stem();
  const std::string copy =
      program.compiled_classes->file((outline.public_class.empty() ? stem : outline.public_class) + ".java");
  write_file(copy, source);
  const std::string classes = program.compiled_classes->file("classes");
  std::vector<std::string> javac = javac_command(program, classes);
  javac.push_back(copy);

  show_progress("Compiling " + program.source_file);
  Run run = run_process(javac, 0);
  if (run.end == Run::End::kInterrupted) throw Error("interrupted while compiling {}", program.source_file);
  if (!run.succeeded()) {
    boost::replace_all(run.errors, copy, program.source_file);
    throw Error("cannot compile {}\n{}", program.source_file, boost::trim_right_copy(run.errors));
  }

  std::erase_if(program.jvm_options, is_source_option);
  program.class_path = classes + ':' + program.effective_class_path();
  program.main = {outline.main_class};
}

}  // namespace cortado::lab
