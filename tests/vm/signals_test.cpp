#include <gtest/gtest.h>

#include <regex>

#include "tests/run_command.h"

namespace cortado {
namespace {

// A test runner in the background may have been told to ignore SIGINT.
Outcome run_signalled(const std::string& options, const std::string& signals,
                      const std::string& dispositions = "--default-signal") {
  return run_command(fmt::format("exec env {} '" CORTADO_HOME "/bin/java' {} -cp '" CORTADO_TEST_CLASSES
                                 "' Signalled {}",
                                 dispositions, options, signals));
}

TEST(Signals, ThoseThatAskForShutdownRunTheHooks) {
  EXPECT_EQ(run_signalled("", "HUP"), (Outcome{129, "hook\n"}));
  EXPECT_EQ(run_signalled("", "INT"), (Outcome{130, "hook\n"}));
  EXPECT_EQ(run_signalled("", "TERM"), (Outcome{143, "hook\n"}));
}

TEST(Signals, OneThatWasIgnoredAtStartStaysSo) {
  EXPECT_EQ(run_signalled("", "INT TERM", "--ignore-signal=INT"), (Outcome{143, "hook\n"}));
}

TEST(Signals, ReducedUsageLeavesThemAlone) {
  EXPECT_EQ(run_signalled("-Xrs", "TERM"), (Outcome{143, ""}));
  EXPECT_EQ(run_signalled("-Xrs", "QUIT TERM", "--ignore-signal=QUIT"), (Outcome{143, ""}));
}

TEST(Signals, QuitDumpsThreadsAndTheProgramGoesOn) {
  const Outcome outcome = run_signalled("", "QUIT TERM");
  EXPECT_EQ(outcome.status, 143);
  const std::regex left(R"("left" #\d+ prio=5 .* nid=0x\w+ waiting for monitor entry
   java.lang.Thread.State: BLOCKED \(on object monitor\)
\tat Signalled.cross\(Signalled.java:11\)
\t- waiting to lock <0x\w{16}> \(a java.lang.Class for Signalled\)
\t- locked <0x\w{16}> \(a \[I\)
)");
  EXPECT_TRUE(std::regex_search(outcome.output, left)) << outcome;
  EXPECT_TRUE(outcome.mentions("a [I),\n  which is held by \"left\"")) << outcome;
  EXPECT_TRUE(outcome.output.ends_with("Found 1 deadlock.\n\nhook\n")) << outcome;
}

}  // namespace
}  // namespace cortado
