#include "lab/explain/sources.h"

#include <filesystem>

#include "lab/error.h"
#include "support/text.h"

namespace cortado::lab {

namespace fs = std::filesystem;

std::vector<std::string> split_source_lines(std::string_view source) {
  constexpr size_t kTabWidth = 4;
  std::vector<std::string> lines;
  while (!source.empty()) {
    std::string& line = lines.emplace_back();
    const std::string_view text = source.substr(0, source.find_first_of("\r\n"));
    for (const char c : text) c == '\t' ? line.append(kTabWidth - line.size() % kTabWidth, ' ') : line += c;
    source.remove_prefix(text.size());
    take_prefix(source, "\r");
    take_prefix(source, "\n");
  }
  return lines;
}

SourceFinder::SourceFinder(const Program& program, const std::vector<std::string>& source_paths)
    : given_file_(program.source_file) {
  for (std::string_view path : source_paths) {
    while (!path.empty()) {
      const std::string& folder = named_folders_.emplace_back(take_until(path, ':'));
      if (!fs::is_directory(folder)) throw Error("--source-path names {}, which is not a folder", folder);
    }
  }
  const std::string class_path = program.effective_class_path();
  for (std::string_view path = class_path; !path.empty();)
    likely_folders_.emplace_back(take_until(path, ':'));
  likely_folders_.insert(likely_folders_.end(), {".", "src", "src/main/java"});
}

std::optional<std::string> SourceFinder::find(const std::string& package,
                                              const std::string& file_name) const {
  // A class file may say anything here.
  const fs::path name = fs::path(file_name).filename();
  if (name.empty()) return std::nullopt;
  std::vector<fs::path> candidates;
  if (fs::path(given_file_).filename() == name) candidates.emplace_back(given_file_);
  for (const fs::path folder : named_folders_)
    candidates.insert(candidates.end(), {folder / package / name, folder / name});
  for (const fs::path folder : likely_folders_) candidates.push_back(folder / package / name);
  for (const fs::path& candidate : candidates) {
    if (std::error_code ignored; fs::is_regular_file(candidate, ignored))
      return candidate.lexically_normal().string();
  }
  return std::nullopt;
}

}  // namespace cortado::lab
