// How this VM was started.
#pragma once

#include <string>

#include "support/options.h"

namespace cortado {

struct Launch {
  std::string java_home;
  Options options;
};

// Once, before any Java code runs.
void record_launch(Launch launch);
const Launch& launch();

}  // namespace cortado
