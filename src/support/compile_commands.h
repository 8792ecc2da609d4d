// What -XX:CompileCommand and -XX:CompileCommandFile say of single methods, in HotSpot's syntax:
//
//   exclude,java/lang/String.charAt     dontinline java.util.*::size     inline,*.get*(I)
//
// A class or method name may start or end with `*`. A descriptor matches by its beginning.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cortado {

enum class CompileCommand : uint8_t { kExclude, kCompileOnly, kInline, kDontInline, kBlackhole, kPrint };

struct MethodName {
  std::string_view holder;  // In internal form.
  std::string_view name;
  std::string_view descriptor;
};

struct MethodPattern {
  // Returns a message if the text is wrong.
  [[nodiscard]] std::optional<std::string> parse(std::string_view text);
  bool matches(const MethodName& method) const;

  std::string holder;
  std::string name;
  std::string descriptor;
};

class CompileCommands {
 public:
  // Both return a message if a command is wrong.
  [[nodiscard]] std::optional<std::string> add(std::string_view line);
  [[nodiscard]] std::optional<std::string> add_file(const std::string& path);

  bool applies(CompileCommand command, const MethodName& method) const;
  bool has_any(CompileCommand command) const;
  // From exclude and compileonly. Such a method is not inlined either.
  bool forbids_compiling(const MethodName& method) const;

  std::vector<std::string> echoes;   // For standard output: each command before a `quiet`.
  std::vector<std::string> notices;  // For standard error: HotSpot's commands that mean nothing here.

 private:
  struct Rule {
    CompileCommand command;
    MethodPattern pattern;
  };

  std::vector<Rule> rules_;
  bool is_quiet_ = false;
};

// Those of this process.
CompileCommands& compile_commands();

}  // namespace cortado
