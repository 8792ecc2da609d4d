#include <gtest/gtest.h>

#include <filesystem>

#include "tests/run_command.h"

namespace cortado {
namespace {

Outcome java(const std::string& arguments) {
  return run_command("LC_ALL=C.UTF-8 '" CORTADO_HOME "/bin/java' -cp '" CORTADO_TEST_CLASSES "' " +
                     arguments);
}

Outcome prints(const std::string& output) { return {0, output}; }

void expect_failure(const Outcome& outcome, const std::string& cause) {
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_TRUE(outcome.mentions(cause)) << outcome;
}

constexpr const char* kVmName = "Cortado 64-Bit VM (OpenJDK class library)\n";

TEST(Boot, NamesTheVmWhateverTheUserSays) {
  EXPECT_EQ(java("-Djava.vm.name=other Report property java.vm.name"), prints(kVmName));
}

TEST(Boot, MakesAChildJvmCortadoToo) { EXPECT_EQ(java("Report child"), prints(kVmName)); }

TEST(Boot, MapsNoOtherVm) {
  const std::string own = std::filesystem::canonical(CORTADO_HOME "/lib/server/libjvm.so");
  EXPECT_EQ(java("Report mapped-vms"), prints(own + "\n"));
}

TEST(Boot, DecodesPropertiesInTheLocale) {
  EXPECT_EQ(java("-Dcup=\xf0\x9f\x8d\xb5 Report property cup"), prints("\xf0\x9f\x8d\xb5\n"));
}

TEST(Boot, PassesOnAssertionOptions) {
  EXPECT_EQ(java("Report assertions"), prints("false false\nfalse\n"));
  EXPECT_EQ(java("-ea Report assertions"), prints("true false\ntrue\n"));
  EXPECT_EQ(java("-ea -esa -da:Report Report assertions"), prints("false true\nfalse\n"));
  EXPECT_EQ(java("-ea:Report -ea:java... Report assertions"), prints("true true\ntrue\n"));
}

TEST(Boot, ReportsAHomeWithoutClasses) {
  expect_failure(java("-Djava.home='" CORTADO_TEST_CLASSES "' Report"), "lib/modules");
}

TEST(Boot, ReportsAMissingModule) {
  expect_failure(java("--add-modules absent Report"), "Module absent not found");
}

TEST(Boot, ReportsAnExceptionWithItsCauseAndStack) {
  const Outcome outcome = java("-Djava.system.class.loader=Absent Report");
  expect_failure(outcome, "Caused by: java.lang.ClassNotFoundException: Absent");
  EXPECT_TRUE(outcome.mentions("\tat java.lang.System.initPhase3(")) << outcome;
}

TEST(Libraries, BindByShortAndLongNamesAndSeeTheirLoader) {
  EXPECT_EQ(java("UsesLibrary '" CORTADO_TEST_LIBRARY "'"), prints("true 8 3\n"));
}

TEST(Libraries, ThatCannotBeLoadedAreAnError) {
  expect_failure(java("UsesLibrary '" CORTADO_HOME "/release'"), "java.lang.UnsatisfiedLinkError");
}

TEST(Shutdown, WaitsForThreadsButNotForDaemons) {
  EXPECT_EQ(java("Ends return"), prints("last thread\nhook\n"));
}

TEST(Shutdown, RunsHooksOnExit) { EXPECT_EQ(java("Ends exit"), (Outcome{3, "hook\n"})); }

TEST(Shutdown, SkipsHooksOnHalt) { EXPECT_EQ(java("Ends halt"), (Outcome{4, ""})); }

TEST(Shutdown, ReportsAnUncaughtExceptionAndRunsHooks) {
  const Outcome outcome = java("Ends throw");
  expect_failure(outcome, "Exception in thread \"main\" java.lang.IllegalStateException: from main");
  EXPECT_TRUE(outcome.output.ends_with("hook\n")) << outcome;
}

}  // namespace
}  // namespace cortado
