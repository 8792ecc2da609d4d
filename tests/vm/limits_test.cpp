// What would crash a careless VM gives a Java error.
#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/scratch_folder.h"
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

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
const std::string kAddressSpaceCap;
#else
const std::string kAddressSpaceCap = "ulimit -v 4000000; ";
#endif

// A refusal that needs more address space or processor time than this is a failure.
Outcome capped(const std::string& arguments) {
  const ScratchFolder folder;
  Outcome outcome = java("-Xmx64m " + arguments, "cd '" + folder.path() + "'; ulimit -c 0; ulimit -t 20; " +
                                                     kAddressSpaceCap + "exec timeout 120 ");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path())) << outcome;
  return outcome;
}

TEST(Limits, OfTheHeapAndOfArrayLength) {
  const std::string no_space = "OutOfMemoryError: Java heap space\n";
  EXPECT_EQ(capped("Limits heap"),
            (Outcome{0, no_space + "OutOfMemoryError: Requested array size exceeds VM limit\n" + no_space +
                            no_space + "1048576\n"}));
}

TEST(Limits, OfArrayDimensions) {
  EXPECT_EQ(capped("Limits dimensions"), (Outcome{0, "256 true\nIllegalArgumentException\nVerifyError\n"}));
}

TEST(Limits, OfAddressSpace) {
  if (kAddressSpaceCap.empty()) GTEST_SKIP() << "a sanitizer needs all the address space";
  EXPECT_EQ(capped("Limits threads"), (Outcome{0, "OutOfMemoryError\nrecovered\n"}));
  const Outcome outcome = capped("-Xmx8g Limits heap");
  EXPECT_TRUE(outcome.status == 1 && outcome.mentions("try a smaller -Xmx")) << outcome;
}

TEST(Limits, OfSizesOnTheCommandLine) {
  for (const auto& [option, refusal] : {std::pair{"-Xmx33g", "0 to 32G"},
                                        {"-Xss2g", "the most is 1G"},
                                        {"-XX:ReservedCodeCacheSize=511k", "524288 to 2G"}}) {
    const Outcome outcome = capped(std::string(option) + " Limits heap");
    EXPECT_TRUE(outcome.status == 1 && outcome.mentions(refusal)) << outcome;
  }
}

TEST(Limits, OfHierarchiesAreOnlyThoseOfRecursiveLoading) {
  for (const std::string shape : {"classes", "interfaces", "diamonds"}) {
    EXPECT_EQ(capped("Limits " + shape + " 10000"), (Outcome{0, "StackOverflowError\n6\nNoSuchFieldError\n"}))
        << shape;
  }
  EXPECT_EQ(capped("Limits diamonds 100"), (Outcome{0, "User\n6\nNoSuchFieldError\n"}));
}

TEST(Limits, OfMethodSize) {
  const std::string too_large = "LinkageError: Big.run()I is too large to run";
  const std::pair<std::string, std::string> trials[] = {
      {"bytes 65535", "1"},        {"bytes 65536", "ClassFormatError"}, {"locals 5900", "5900"},
      {"subroutines 15", "32768"}, {"subroutines 16", too_large},       {"subroutines 40", too_large},
      {"handlers 5000", "7"},      {"nested-handlers 2000", "7"},       {"nested-handlers 3000", too_large}};
  for (const auto& [trial, outcome] : trials) {
    for (const std::string mode : {"-Xint", "-Xcomp"})
      EXPECT_EQ(capped(mode + " Limits " + trial), (Outcome{0, outcome + "\n"})) << mode << " " << trial;
  }
}

TEST(Limits, OfMetaspace) {
  EXPECT_EQ(capped("-XX:MaxMetaspaceSize=16m Limits metaspace"),
            (Outcome{0, "OutOfMemoryError: Metaspace\n1\n"}));
}

TEST(Limits, OfLocalReferences) {
  const auto hold = [](const std::string& count) {
    return capped("Limits references " + count + " '" CORTADO_TEST_LIBRARY "'");
  };
  EXPECT_EQ(hold("4190000"), (Outcome{0, "4190000\n"}));
  EXPECT_EQ(hold("4200000"), (Outcome{0, "OutOfMemoryError\n"}));
  EXPECT_EQ(
      hold("-4200000"),
      (Outcome{128 + SIGABRT, "cortado: fatal error: native code holds too many JNI local references\n"}));
}

}  // namespace
}  // namespace cortado
