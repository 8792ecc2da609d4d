// Probes watch the VM for a researcher. Each is off, and costs nothing, until a flag asks for it.
#pragma once

#include <string>

namespace cortado {

#define PROBE(name) [[nodiscard]] bool start_##name(std::string& error);
#include "probes/probes.def"
#undef PROBE

[[nodiscard]] bool start_probes(std::string& error);

}  // namespace cortado
