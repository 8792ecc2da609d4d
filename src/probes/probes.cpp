#include "probes/probes.h"

#include <cerrno>
#include <cstring>

#include "support/format.h"

namespace cortado {

std::FILE* open_probe_file(const std::string& path, const char* mode, std::string& error) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) error = fmt::format("Cannot write {}: {}", path, std::strerror(errno));
  return file;
}

bool start_probes(std::string& error) {
#define PROBE(name) \
  if (!start_##name(error)) return false;
#include "probes/probes.def"
#undef PROBE
  return true;
}

}  // namespace cortado
