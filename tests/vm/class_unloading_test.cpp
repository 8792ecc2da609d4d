#include <gtest/gtest.h>

#include "tests/vm/java_command.h"

namespace cortado {
namespace {

TEST(ClassUnloading, IsNotHeldUpByARunningLoopThatInlinedTheClass) {
  for (const std::string mode : {"-Xint", "-Xmixed", "-Xcomp", "-XX:+VerifyHeap"}) {
    EXPECT_EQ(java(mode + " Unloads loop"), (Outcome{0, "150000 unloaded\n"})) << mode;
  }
}

TEST(ClassUnloading, FollowsFromTheGrowthOfMetaspaceAlone) {
  const Outcome log = java("-Xmn256m -XX:MetaspaceSize=8m -Xlog:gc -verbose:class Unloads drop");
  EXPECT_TRUE(log.mentions("Pause Full (Metadata GC Threshold)"));
  EXPECT_TRUE(log.mentions("unloading class Unloads$Plugin"));
}

TEST(ClassUnloading, ClearsSoftReferencesBeforeMetaspaceRunsOut) {
  EXPECT_EQ(java("-XX:MaxMetaspaceSize=16m Unloads soft"), (Outcome{0, "cleared\n"}));
}

}  // namespace
}  // namespace cortado
