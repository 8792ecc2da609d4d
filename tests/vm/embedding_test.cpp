#include <gtest/gtest.h>

#include <csignal>

#include "tests/run_command.h"

namespace cortado {
namespace {

Outcome embedder(const std::string& mode) {
  return run_command("ulimit -c 0; exec '" CORTADO_EMBEDDER "' " + mode);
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
  EXPECT_EQ(embedder("bus-error"), (Outcome{128 + SIGBUS, ""}));
}

}  // namespace
}  // namespace cortado
