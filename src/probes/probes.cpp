#include "probes/probes.h"

namespace cortado {

bool start_probes(std::string& error) {
#define PROBE(name) \
  if (!start_##name(error)) return false;
#include "probes/probes.def"
#undef PROBE
  return true;
}

}  // namespace cortado
