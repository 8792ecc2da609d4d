// A file for parsers that take a path.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <string>
#include <string_view>

#include "support/check.h"

namespace cortado {

// Returns the path of the one such file, which now holds `text`.
inline const std::string& write_memory_file(std::string_view text) {
  static const int descriptor = memfd_create("input", MFD_CLOEXEC);
  static const std::string path = fmt::format("/proc/self/fd/{}", descriptor);
  CHECK(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, text.data(), text.size(), 0) == std::ssize(text));
  return path;
}

}  // namespace cortado
