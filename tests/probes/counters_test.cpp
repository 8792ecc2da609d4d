#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

using Json = nlohmann::json;

Json counts_of(const std::string& options) {
  const ScratchFolder folder;
  const std::string path = folder.path() + "/counts.json";
  EXPECT_EQ(java(options + " -XX:CountersFile=" + path + " Counted"), (Outcome{0, ""}));
  return Json::parse(std::ifstream(path), nullptr, false);
}

Json allocated(int count, int size) { return {{"count", count}, {"bytes", count * size}}; }

// The expected counts come from `javap -c Counted`.
class Counters : public testing::TestWithParam<const char*> {
 protected:
  static constexpr int kThreads = 4;
  static constexpr int kCalls = kThreads * 3000;
  static constexpr int kRareCalls = kThreads * 100;

  static Json only(const std::string& pattern) {
    return counts_of(std::string(GetParam()) + " -Dthreads=4 '-XX:CountOnly=" + pattern + "'");
  }
};

TEST_P(Counters, CountALoopWhoseTestWouldBeFusedAndMoved) {
  Json counts = only("Counted.loop");
  // Four bytecodes before the loop, five in its test, nine in its body and two after it.
  EXPECT_EQ(counts["bytecodes"], kCalls * (4 + 11 * 5 + 10 * 9 + 2));
  EXPECT_EQ(counts["bytecodes_by_kind"]["ladd"], kCalls * 20);
  EXPECT_EQ(counts["bytecode_pairs"]["lcmp ifge"], kCalls * 11);
  EXPECT_EQ(counts["bytecode_pairs"]["goto lload_3"], kCalls * 10);
  // No pair spans two threads.
  EXPECT_EQ(counts["bytecode_pairs"]["lreturn lconst_0"], kCalls - kThreads);
  EXPECT_EQ(counts["calls_by_method"], (Json{{"Counted.loop(I)J", kCalls}}));
}

TEST_P(Counters, CountABytecodeThatThrowsOnceAndNoneThatItSkips) {
  Json counts = only("Counted.divide*");
  EXPECT_EQ(counts["bytecodes_by_kind"], (Json{{"iload_0", 2 * kCalls},
                                               {"invokestatic", kCalls},
                                               {"bipush", kCalls},
                                               {"idiv", kCalls},
                                               {"ireturn", 2 * kCalls - kRareCalls},
                                               {"astore_1", kRareCalls},
                                               {"iconst_m1", kRareCalls}}));
  EXPECT_EQ(counts["bytecode_pairs"]["idiv astore_1"], kRareCalls);
  EXPECT_EQ(counts["allocations"]["java.lang.ArithmeticException"]["count"], kRareCalls);
}

TEST_P(Counters, CountACallOnceWhenItsGuardFails) {
  Json counts = only("Counted.measure");
  EXPECT_EQ(counts["bytecodes"], kCalls * 5);
  EXPECT_EQ(counts["calls_by_kind"], (Json{{"invokevirtual", kCalls}, {"invokestatic", kCalls}}));
}

TEST_P(Counters, CountAllocationsOfBytecodesAndOfTheNativesThatTheyCall) {
  Json allocations = only("Counted.allocate")["allocations"];
  EXPECT_EQ(allocations["Counted$Shape"], allocated(kCalls, 16));
  EXPECT_EQ(allocations["[Ljava.lang.Object;"], allocated(kCalls, 24));
  EXPECT_EQ(allocations["[I"], allocated(kCalls, 40));
  EXPECT_EQ(allocations["[[S"], allocated(kCalls, 24));
  EXPECT_EQ(allocations["[S"], allocated(2 * kCalls, 24));
}

TEST_P(Counters, CountGettersIntrinsicsAndNativesAsTheCallsThatTheyAre) {
  Json counts = counts_of(std::string(GetParam()) + " -Dthreads=4");
  Json& calls = counts["calls_by_method"];
  EXPECT_EQ(calls["Counted$Shape.sides()I"], kCalls - kRareCalls);
  EXPECT_EQ(calls["Counted$Square.sides()I"], kRareCalls);
  EXPECT_EQ(counts["allocations"]["Counted$Shape"], allocated(kCalls + kThreads + 2 * 7, 16));
  // The library adds a few of its own.
  for (const char* method : {"java.lang.Math.max(II)I", "java.lang.Object.clone()Ljava/lang/Object;",
                             "java.lang.System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V"}) {
    EXPECT_NEAR(calls.value(method, 0), kCalls * 1.25, kCalls * 0.25) << method;
  }
}

INSTANTIATE_TEST_SUITE_P(EveryTier, Counters, testing::Values("-Xint", "-Xmixed", "-Xcomp"));

TEST(Counting, CountsTheReturnOfObjectsConstructor) {
  Json counts = counts_of("'-XX:CountOnly=java.lang.Object::<init>'");
  EXPECT_GT(counts["bytecodes"], 3000);
  EXPECT_EQ(counts["bytecodes_by_kind"],
            (Json{{"return", counts["calls_by_method"]["java.lang.Object.<init>()V"]}}));
}

TEST(Counting, SharesAllocationsWithTheProfiler) {
  const ScratchFolder folder;
  const std::string profile = folder.path() + "/profile.json";
  Json counts = counts_of("-XX:ProfileAllocationInterval=1k -XX:ProfileFile=" + profile);
  EXPECT_EQ(counts["allocations"]["Counted$Shape"], allocated(3000 + 1 + 2 * 7, 16));
  EXPECT_NE(Json::parse(std::ifstream(profile), nullptr, false).dump().find("Counted$Shape"),
            std::string::npos);
}

TEST(Counting, EventsFollowTheFlagsThatCauseThem) {
  Json plain = counts_of("-Xint -XX:-UseTLAB -XX:-UseInlineCaches");
  uint64_t objects = 0;
  for (const Json& each : plain["allocations"]) objects += each.value("count", 0);
  EXPECT_EQ(plain["events"]["allocations_outside_tlab"], objects);
  Json usual = counts_of("");
  for (const char* event : {"tlab_refills", "inline_cache_misses", "compilations", "traps"}) {
    EXPECT_EQ(plain["events"][event], 0) << event;
    EXPECT_GT(usual["events"][event], 0) << event;
  }
  for (const char* event : {"subtype_cache_misses", "interface_cache_misses", "monitor_inflations"})
    EXPECT_GT(usual["events"][event], 0) << event;
}

TEST(Counting, PrintsWhatHotSpotsFlagsAskFor) {
  const std::string program = " '-XX:CountOnly=Counted$Square.sides' Counted";
  EXPECT_EQ(java("-XX:+CountBytecodes" + program).output, "200 bytecodes executed\n");
  const std::string histogram = R"(Bytecodes: 200
           100  50.00%  iconst_4
           100  50.00%  ireturn
)";
  const std::string pairs = R"(Pairs of bytecodes: 199
           100  50.25%  iconst_4 ireturn
            99  49.75%  ireturn iconst_4
)";
  EXPECT_EQ(java("-XX:+PrintBytecodeHistogram" + program).output, histogram);
  EXPECT_EQ(java("-XX:+PrintBytecodePairHistogram" + program).output, pairs);
  EXPECT_TRUE(java("-XX:+PrintCounters" + program).output.starts_with(histogram + pairs + "Calls made: 0\n"));
}

TEST(Counting, NamesWhatIsWrongWithItsFlags) {
  for (const auto& [flags, message] : {
           std::pair{"-XX:+CountBytecodes -XX:CountOnly=Counted.none", "Counted.none matched no method"},
           {"-XX:+PrintCounters -XX:CountOnly=loop", "Invalid -XX:CountOnly=loop: expected Class.method"},
           {"-XX:CountOnly=Counted.loop", "needs -XX:+PrintCounters"},
           {"-XX:CountersFile=/dev/null/x", "Cannot write /dev/null/x"},
           {"-XX:CountersFile=/dev/full", "Could not write all of /dev/full"},
       }) {
    const Outcome outcome = java(std::string(flags) + " Counted");
    EXPECT_TRUE(outcome.mentions(message)) << outcome;
  }
}

}  // namespace
}  // namespace cortado
