// Each stress switch does what it says, and the program's result stays the same.
#include <gtest/gtest.h>

#include <regex>

#include "tests/vm/java_command.h"

namespace cortado {
namespace {

std::string output_with(const std::string& flags) {
  const Outcome outcome = java(flags + " Stressed");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.mentions("815030\n")) << outcome;
  return outcome.output;
}

size_t occurrences(const std::string& part, const std::string& text) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(Stress, PollsCollectInALoopThatAllocatesNothing) {
  for (const std::string tier : {"-Xint", "-Xmixed"}) {
    const std::string log = output_with(tier + " -XX:StressGcEveryPoll=10000 -Xlog:gc");
    EXPECT_GE(occurrences("Pause Young (Stress)", log), 9U);
    EXPECT_GE(occurrences("Pause Full (Stress)", log), 1U);
  }
}

TEST(Stress, EvenAShortLoopIsEnteredInCompiledCode) {
  EXPECT_EQ(occurrences("Stressed::twoTurns", output_with("-XX:+PrintCompilation")), 0U);
  EXPECT_EQ(
      occurrences("Stressed::twoTurns @", output_with("-XX:+PrintCompilation -XX:+StressOnStackReplacement")),
      1U);
}

TEST(Stress, TinyBuffersAreRefilledOften) {
  const auto refills = [](const std::string& flag) {
    const std::string counts = output_with("-XX:+PrintCounters -XX:CountOnly=Stressed::* " + flag);
    std::smatch found;
    EXPECT_TRUE(std::regex_search(counts, found, std::regex("([0-9,]+) +tlab_refills"))) << counts;
    return std::stoul(std::regex_replace(found.str(1), std::regex(","), ""));
  };
  EXPECT_GT(refills("-XX:TLABSize=64"), refills("") + 400);
}

TEST(Stress, WithoutAvxNothingNewerThanSse2IsEmitted) {
  const std::string listing = "-XX:CompileCommand=print,Stressed::main";
  EXPECT_EQ(occurrences("popcnt", output_with(listing + " -XX:UseAVX=0")), 0U);
  EXPECT_EQ(occurrences("popcnt", output_with(listing)) > 0, __builtin_cpu_supports("popcnt") != 0);
}

}  // namespace
}  // namespace cortado
