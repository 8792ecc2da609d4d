#include <gtest/gtest.h>

#include <fstream>

#include "tests/vm/java_command.h"

namespace cortado {
namespace {

constexpr const char* kExampleVm = "-XXaltjvm='" CORTADO_HOME "/lib/example' ";

void expect_only_with_examples(const std::string& arguments, const std::string& text) {
  const Outcome plain = java(arguments);
  const Outcome extended = java(kExampleVm + arguments);
  EXPECT_TRUE(plain.mentions("4 -4950 6\n") && !plain.mentions(text)) << plain;
  EXPECT_TRUE(extended.mentions("4 -4950 6\n") && extended.mentions(text)) << extended;
}

TEST(Examples, TheCounterCountsEachHandlerEntered) {
  const auto handlers_entered = [](const std::string& overflows) {
    const std::string report =
        java(kExampleVm + ("-XX:+PrintCounters -Doverflows=" + overflows) + " Examples").output;
    return std::stoi(report.substr(report.rfind('\n', report.find("handlers_entered"))));
  };
  expect_only_with_examples("-XX:+PrintCounters Examples", "handlers_entered");
  EXPECT_EQ(handlers_entered("2000") - handlers_entered("1000"), 1000);
}

TEST(Examples, TheSuperinstructionGetsAHandler) {
  expect_only_with_examples("-Xint -XX:+PerfMap Examples & wait; cat /tmp/perf-$!.map; rm /tmp/perf-$!.map",
                            "interpreter: xor.long bit_count.long");
}

TEST(Examples, TheIntrinsicRunsAsALeafAndLeavesThrowingToTheMethod) {
  expect_only_with_examples("-Xint -XX:+CountInstructionPairs Examples", "pair call_leaf neg 100\n");
  EXPECT_EQ(java(std::string(kExampleVm) + "-Doverflows=950 Examples"), (Outcome{0, "4 -4000 6\n"}));
}

TEST(Examples, ThePolicyCompilesALoopThatRunsOnce) {
  expect_only_with_examples("-XX:+PrintCompilation Examples", "Examples::shortLoop");
}

// The build applies the page's diffs, so any other block would be untested code.
TEST(Examples, EveryCodeBlockOfThePageIsADiff) {
  std::ifstream page(CORTADO_PAGE);
  std::string fences;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) fences += line.substr(3) + ";";
  }
  EXPECT_EQ(fences, "diff;;diff;;diff;;diff;;");
}

}  // namespace
}  // namespace cortado
