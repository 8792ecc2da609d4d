// Finds the source of a class, and reads its lines.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/program.h"

namespace cortado::lab {

// At LF, CR or CRLF, as javac counts lines. Tabs become spaces.
std::vector<std::string> split_source_lines(std::string_view source);

class SourceFinder {
 public:
  // Each of `source_paths` lists folders, with colons between. Throws Error if one is no folder.
  SourceFinder(const Program& program, const std::vector<std::string>& source_paths);

  // `package` has slashes, and `file_name` is as the class file gives it.
  std::optional<std::string> find(const std::string& package, const std::string& file_name) const;

 private:
  std::string given_file_;
  std::vector<std::string> named_folders_;  // These may also hold a file outside its package's folder.
  std::vector<std::string> likely_folders_;
};

}  // namespace cortado::lab
