#include <gtest/gtest.h>

#include <csignal>

#include "tests/run_command.h"
#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

Outcome embedder(const std::string& mode) {
  const ScratchFolder folder;  // For a crash report.
  return run_command("cd '" + folder.path() + "'; ulimit -c 0; exec '" CORTADO_EMBEDDER "' " + mode);
}

TEST(Embedding, LetsNativeThreadsAttachAndCallJava) {
  EXPECT_EQ(embedder("threads"), (Outcome{0, "counted 4000\n"}));
}

TEST(Embedding, CallsTheExitHook) { EXPECT_EQ(embedder("exit"), (Outcome{7, "exit hook: 7\n"})); }

TEST(Embedding, PrintsThroughTheHook) {
  const Outcome outcome = embedder("bad-option");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.output.starts_with("vfprintf hook: ") && outcome.mentions("-Xnonsense")) << outcome;
}

TEST(Embedding, CallsTheAbortHookAfterTheMessage) {
  const Outcome outcome = embedder("fatal");
  EXPECT_EQ(outcome.status, 128 + SIGABRT);
  EXPECT_TRUE(outcome.output.ends_with("on purpose\nabort hook\n")) << outcome;
}

TEST(Embedding, PassesOnABusErrorThatIsNotTheVms) {
  EXPECT_EQ(embedder("handled-bus-error"), (Outcome{0, "own handler\n"}));
  const Outcome unhandled = embedder("bus-error");
  EXPECT_EQ(unhandled.status, 128 + SIGBUS);
  EXPECT_TRUE(unhandled.output.starts_with("vfprintf hook: cortado: fatal error: SIGBUS\n")) << unhandled;
}

TEST(Embedding, LetsTheHostRecoverFromItsOwnFault) {
  EXPECT_EQ(embedder("recovered-fault"), (Outcome{0, ""}));
  EXPECT_EQ(embedder("repaired-once"), (Outcome{0, ""}));
}

TEST(Embedding, ReportsTheHostsFaultAfterItsHandler) {
  const Outcome outcome = embedder("reported-fault");
  EXPECT_EQ(outcome.status, 128 + SIGSEGV);
  EXPECT_TRUE(outcome.output.starts_with("own handler\nvfprintf hook: cortado: fatal error: SIGSEGV"))
      << outcome;
  EXPECT_TRUE(outcome.output.ends_with(".log\nabort hook\n")) << outcome;
}

TEST(Embedding, ReportsAFaultInTheVmBeforeTheHostsHandler) {
  const Outcome outcome = embedder("reported-in-vm");
  EXPECT_EQ(outcome.status, 128 + SIGSEGV);
  EXPECT_TRUE(outcome.output.ends_with(".log\nabort hook\nown handler\n")) << outcome;
}

}  // namespace
}  // namespace cortado
