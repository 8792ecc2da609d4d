// Runs the programs of this suite on Cortado.
#pragma once

#include <string>

#include "tests/run_command.h"

namespace cortado {

// `set_up` is shell text that comes before the command.
inline Outcome java(const std::string& arguments, const std::string& set_up = "") {
  return run_command(set_up + "'" CORTADO_HOME "/bin/java' -cp '" CORTADO_TEST_CLASSES "' " + arguments);
}

}  // namespace cortado
