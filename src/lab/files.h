// Whole files, a temporary folder, and the folder that the lab is installed in. All throw Error.
#pragma once

#include <string>
#include <string_view>

namespace cortado::lab {

std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view contents);

// Refuses a bad output file before the work that would fill it.
void check_writable(const std::string& path);

// A path in the folder that holds bin/cortado-lab, such as "bin/cortado" or "jdk/bin/javac".
std::string installed_path(std::string_view relative);

// Is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string file(std::string_view name) const { return path_ + '/' + std::string(name); }

 private:
  std::string path_;
};

}  // namespace cortado::lab
