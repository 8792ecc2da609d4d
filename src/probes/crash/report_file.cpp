#include "probes/crash/report_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace cortado {
namespace {

constexpr std::string_view kDefaultName = "cortado_err_pid%p.log";

// In a shared folder, another user may have put a link or a file of their own under the name.
int open_own_file(const char* path) {
  const int descriptor = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
  if (descriptor < 0) return -1;
  struct stat file{};
  fstat(descriptor, &file);
  const bool is_own = S_ISREG(file.st_mode) && file.st_uid == geteuid() && file.st_nlink == 1;
  if (S_ISCHR(file.st_mode) || (is_own && ftruncate(descriptor, 0) == 0)) return descriptor;
  close(descriptor);
  return -1;
}

}  // namespace

void FixedText::add_formatted(fmt::string_view format, fmt::format_args args) {
  size_ = fmt::vformat_to_n(text_ + size_, sizeof text_ - 1 - size_, format, args).out - text_;
  text_[size_] = '\0';
}

void FixedText::add_java_name(std::string_view name) {
  for (const char letter : name) {
    const bool is_control = static_cast<unsigned char>(letter) < ' ';
    add("{}", letter == '/' ? '.' : is_control ? '?' : letter);
  }
}

ReportFile::ReportFile(std::string_view pattern) {
  char working[PATH_MAX];
  const char* here = getcwd(working, sizeof working) != nullptr ? working : ".";
  const char* temporary = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): there is no other way.
  if (!pattern.empty() && open(pattern.starts_with('/') ? "" : here, pattern)) return;
  if (!open(here, kDefaultName) && !open(temporary != nullptr ? temporary : "/tmp", kDefaultName)) path_ = {};
}

ReportFile::~ReportFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool ReportFile::open(std::string_view folder, std::string_view pattern) {
  path_ = {};
  if (!folder.empty()) path_.add("{}/", folder);
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern.substr(i, 2) == "%p") {
      path_.add("{}", getpid());
      ++i;
    } else {
      path_.add("{}", pattern[i]);
      if (pattern.substr(i, 2) == "%%") ++i;
    }
  }
  descriptor_ = open_own_file(path_.c_str());
  return descriptor_ >= 0;
}

void ReportFile::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_ >= 0 ? descriptor_ : STDERR_FILENO, text.data(), text.size());
    if (written <= 0) return;
    text.remove_prefix(written);
  }
}

void ReportFile::print_formatted(fmt::string_view format, fmt::format_args args) const {
  FixedText text;
  text.add_formatted(format, args);
  write(text.view());
}

}  // namespace cortado
