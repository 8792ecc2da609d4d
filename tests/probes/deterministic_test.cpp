#include <gtest/gtest.h>

#include "tests/vm/java_command.h"

namespace cortado {
namespace {

TEST(Deterministic, TenRunsGiveIdenticalLogs) {
  const std::string command =
      "-XX:+Deterministic -XX:+PrintCompilation '-Xlog:gc*' -Xlog:class+load -Xmx64m Repeatable";
  const Outcome first = java(command);
  ASSERT_EQ(first.status, 0) << first;
  for (const char* event : {"Pause Young", "Pause Full", "Repeatable::main", "references were processed"})
    EXPECT_TRUE(first.mentions(event)) << event;
  for (int run = 1; run < 10; ++run) ASSERT_TRUE(java(command) == first) << "run " << run;
}

}  // namespace
}  // namespace cortado
