// Where a crash report goes. Nothing here allocates or locks.
#pragma once

#include <climits>
#include <string_view>

#include "support/format.h"

namespace cortado {

// Text of a bounded length; what does not fit is dropped.
class FixedText {
 public:
  template <typename... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    add_formatted(format, fmt::make_format_args(args...));
  }
  void add_formatted(fmt::string_view format, fmt::format_args args);
  // With dots for slashes, and without control characters.
  void add_java_name(std::string_view name);

  std::string_view view() const { return {text_, size_}; }
  const char* c_str() const { return text_; }

 private:
  char text_[PATH_MAX] = "";
  size_t size_ = 0;
};

class ReportFile {
 public:
  // Tries `pattern`, unless it is empty; then the default name in the working and the temporary folder.
  // If all fail, the report goes to standard error and path() is empty.
  explicit ReportFile(std::string_view pattern);
  ~ReportFile();
  ReportFile(const ReportFile&) = delete;
  ReportFile& operator=(const ReportFile&) = delete;

  std::string_view path() const { return path_.view(); }

  // Unbuffered, so that all before a fault is kept.
  void write(std::string_view text) const;
  template <typename... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) const {
    print_formatted(format, fmt::make_format_args(args...));
  }

 private:
  bool open(std::string_view folder, std::string_view pattern);
  void print_formatted(fmt::string_view format, fmt::format_args args) const;

  FixedText path_;
  int descriptor_ = -1;
};

}  // namespace cortado
