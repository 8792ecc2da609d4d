#include "jdk/launch.h"

namespace cortado {
namespace {

// Never freed: daemon threads may read it while the process exits.
constinit const Launch* recorded = nullptr;

}  // namespace

void record_launch(Launch launch) { recorded = new Launch(std::move(launch)); }

const Launch& launch() { return *recorded; }

}  // namespace cortado
