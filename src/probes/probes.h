// Probes watch the VM for a researcher. Each is off, and costs nothing, until a flag asks for it.
#pragma once

#include <cstdio>
#include <string>

namespace cortado {

#define PROBE(name) [[nodiscard]] bool start_##name(std::string& error);
#include "probes/probes.def"
#undef PROBE

// Null, with the reason, if the file cannot be opened.
std::FILE* open_probe_file(const std::string& path, const char* mode, std::string& error);

[[nodiscard]] bool start_probes(std::string& error);

}  // namespace cortado
