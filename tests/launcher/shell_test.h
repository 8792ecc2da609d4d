// A fixture that runs shell commands in a fresh folder, which holds this suite's classes.
#pragma once

#include <gtest/gtest.h>

#include "tests/run_command.h"
#include "tests/support/scratch_folder.h"

namespace cortado {

class ShellTest : public testing::Test {
 protected:
  ShellTest() { std::filesystem::copy(CORTADO_TEST_CLASSES, folder.path()); }

  // `java` and the JDK's tools are Cortado's.
  Outcome shell(const std::string& command) const {
    return run_command(
        fmt::format("cd '{}' && unset CLASSPATH && export LC_ALL=C.UTF-8 PATH='{}/bin':$PATH && {}",
                    folder.path(), CORTADO_HOME, command));
  }

  static Outcome prints(const std::string& line) { return {0, line + "\n"}; }

  static testing::AssertionResult fails_naming(const Outcome& outcome, const std::string& cause) {
    return testing::AssertionResult(outcome.status == 1 && outcome.mentions(cause)) << outcome;
  }

  ScratchFolder folder;
};

}  // namespace cortado
