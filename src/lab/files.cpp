#include "lab/files.h"

#include <cstring>
#include <filesystem>
#include <fstream>

#include "lab/error.h"

namespace cortado::lab {

namespace fs = std::filesystem;

std::string read_file(const std::string& path) {
  if (fs::is_directory(path)) throw Error("cannot read {}: it is a folder", path);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}: {}", path, std::strerror(errno));
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::string& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents << std::flush)) throw Error("cannot write {}: {}", path, std::strerror(errno));
}

void check_writable(const std::string& path) {
  // As in `--html Foo.java`, where the file's name has been forgotten.
  for (const std::string_view ending : {".java", ".class", ".jar"}) {
    if (path.ends_with(ending))
      throw Error("will not write results to {}, which is named like a program", path);
  }
  const bool existed = fs::exists(fs::symlink_status(path));
  if (!std::ofstream(path, std::ios::app)) throw Error("cannot write {}: {}", path, std::strerror(errno));
  if (!existed) fs::remove(path);
}

std::string installed_path(std::string_view relative) {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / relative;
}

TemporaryFolder::TemporaryFolder() : path_(fs::absolute(fs::temp_directory_path()) / "cortado-lab-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw Error("cannot make {}: {}", path_, std::strerror(errno));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cortado::lab
