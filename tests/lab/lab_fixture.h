// Runs cortado-lab as a user does, in a fresh folder.
#pragma once

#include <gtest/gtest.h>

#include "lab/error.h"
#include "tests/run_command.h"
#include "tests/support/scratch_folder.h"

namespace cortado::lab {

class LabTest : public testing::Test {
 protected:
  // `$LAB` is the program, and this suite's classes are on the class path.
  Outcome shell(const std::string& command) const {
    return run_command(fmt::format("cd '{}' && LAB='{}' && export CLASSPATH='{}' && {}", folder.path(),
                                   CORTADO_LAB, CORTADO_TEST_CLASSES, command));
  }
  Outcome lab(const std::string& arguments) const { return shell("\"$LAB\" " + arguments); }

  ScratchFolder folder;
};

inline testing::AssertionResult ends_with_status(const Outcome& outcome, int status,
                                                 const std::string& text) {
  return testing::AssertionResult(outcome.status == status && outcome.mentions(text)) << outcome;
}

// The message of the Error that `action` throws.
std::string refusal_of(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace cortado::lab
