// What would crash a careless VM gives a Java error.
#include <gtest/gtest.h>

#include "tests/vm/java_command.h"

namespace cortado {
namespace {

TEST(MemoryFaults, RaiseInternalErrorInEveryTier) {
  for (const std::string mode : {"-Xint", "-Xmixed", "-Xcomp", "-XX:-UseIntrinsics"}) {
    EXPECT_EQ(java(mode + " Truncated"), (Outcome{0, "10 of 10 fault\n0 once it has grown again\n"})) << mode;
  }
}

TEST(MissingFeatures, AreRefusedByName) {
  const std::string refusal = "java.lang.UnsupportedOperationException: Cortado does not support ";
  EXPECT_EQ(java("Unsupported jdk.jfr.internal.JVM"), (Outcome{0, refusal + "Flight Recorder\n"}));
  EXPECT_EQ(java("Unsupported jdk.internal.invoke.NativeEntryPoint"),
            (Outcome{0, refusal + "the foreign linker\n"}));
}

}  // namespace
}  // namespace cortado
