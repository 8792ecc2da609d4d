#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

using Json = nlohmann::json;

std::vector<Json> trace(const std::string& pattern, const std::string& options = "") {
  const ScratchFolder folder;
  const std::string path = folder.path() + "/steps.jsonl";
  const Outcome outcome =
      java(options + " '-XX:TraceMethod=" + pattern + "' -XX:TraceMethodFile=" + path + " Stepped");
  EXPECT_TRUE(outcome.status == 0 && outcome.output.starts_with("4007\n")) << outcome;
  std::vector<Json> records;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) records.push_back(Json::parse(line, nullptr, false));
  return records;
}

// As in "iadd | a=1 1=unset | 2 3".
std::string summary_of(const Json& record) {
  if (record["event"] != "step") return record.value("event", "") + " " + record.value("value", "");
  std::string text = record.value("bytecode", "") + " |";
  for (const Json& local : record["locals"])
    text += " " + local.value("name", local["index"].dump()) + "=" + local.value("value", "unset");
  text += " |";
  for (const Json& entry : record["stack"]) text += " " + entry.value("value", "");
  return text;
}

std::string summary_of(const std::vector<Json>& records) {
  std::string text = "\n";
  for (const Json& record : records) text += summary_of(record) + "\n";
  return text;
}

TEST(Stepping, ShowsTheFrameBeforeEachBytecode) {
  const std::vector<Json> records = trace("Stepped.sum");
  ASSERT_EQ(records.size(), 4 + 2 * 12 + 4 + 2 + 1);
  EXPECT_EQ(summary_of({records.begin(), records.begin() + 17}), R"(
iconst_0 | a=int[2]{3, 4} 1=unset 2=unset |
istore_1 | a=int[2]{3, 4} 1=unset 2=unset | 0
iconst_0 | a=int[2]{3, 4} s=0 2=unset |
istore_2 | a=int[2]{3, 4} s=0 2=unset | 0
iload_2 | a=int[2]{3, 4} s=0 i=0 |
aload_0 | a=int[2]{3, 4} s=0 i=0 | 0
arraylength | a=int[2]{3, 4} s=0 i=0 | 0 int[2]{3, 4}
if_icmpge 22 | a=int[2]{3, 4} s=0 i=0 | 0 2
iload_1 | a=int[2]{3, 4} s=0 i=0 |
aload_0 | a=int[2]{3, 4} s=0 i=0 | 0
iload_2 | a=int[2]{3, 4} s=0 i=0 | 0 int[2]{3, 4}
iinc 2, 1 | a=int[2]{3, 4} s=0 i=0 | 0 int[2]{3, 4} 0
iaload | a=int[2]{3, 4} s=0 i=1 | 0 int[2]{3, 4} 0
iadd | a=int[2]{3, 4} s=0 i=1 | 0 3
istore_1 | a=int[2]{3, 4} s=0 i=1 | 3
goto 4 | a=int[2]{3, 4} s=3 i=1 |
iload_2 | a=int[2]{3, 4} s=3 i=1 |
)");
  EXPECT_EQ(summary_of(records.back()), "return 7");
  EXPECT_EQ(records[0]["source_file"], "Stepped.java");
  EXPECT_EQ(records[0]["listing"].size(), 18);
  EXPECT_FALSE(records[1].contains("listing"));
  EXPECT_EQ(records[2]["thread"], "main");
  EXPECT_EQ(records[2]["bci"], 2);
  EXPECT_EQ(records[2]["line"], 5);
}

TEST(Stepping, KeepsDeadLocalsAcrossACollectionAndUnsetsThoseOnWhichPathsDiffer) {
  const std::string text = summary_of(trace("Stepped::mixed"));
  for (const std::string_view line : {
           "dup | wide=1099511627776 letter='x' flag=true 4=unset 5=unset | java.lang.String\n",
           R"(| wide=1099511627776 letter='x' flag=true 4="a\"\n" 5=unset |)",
           "dadd | wide=2 letter='y' flag=false 4=unset 5=unset | 2.0 0.5\n",
       }) {
    EXPECT_NE(text.find(line), std::string::npos) << line << text;
  }
}

TEST(Stepping, FollowsActivationsThatAnExceptionEnds) {
  std::string ends;
  for (const Json& record : trace("Stepped.descend")) {
    if (record["event"] != "step")
      ends +=
          record["activation"].dump() + " at " + record["depth"].dump() + ": " + summary_of(record) + "\n";
  }
  EXPECT_EQ(ends, R"(2 at 2: throw java.lang.ArithmeticException
1 at 1: throw java.lang.ArithmeticException
4 at 2: throw java.lang.ArithmeticException
3 at 1: throw java.lang.ArithmeticException
)");
}

TEST(Stepping, DescribesReferences) {
  EXPECT_EQ(summary_of(trace("Stepped.show")), R"(
return | value=null |
return 
return | value="xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"... |
return 
return | value=java.lang.Object[3]{java.lang.Object[3], "é", long[2][]} |
return 
return | value=float[3]{1.0, NaN, -Infinity} |
return 
return | value=byte[9]{0, 0, 0, 0, 0, 0, 0, 0, ...} |
return 
return | value=Stepped |
return 
)");
}

TEST(Stepping, IsTheSameInEveryTier) {
  const std::string options = " -Dturns=30 -XX:TraceMethodSteps=5000";
  const std::vector<Json> interpreted = trace("Stepped.*", "-Xint" + options);
  ASSERT_GT(interpreted.size(), 1000);
  for (const char* tier :
       {"-Xcomp", "-XX:CompileThreshold=8", "-XX:CompileThreshold=8 -XX:StressGcEvery=500"})
    EXPECT_TRUE(trace("Stepped.*", tier + options) == interpreted) << tier;
}

TEST(Stepping, RunsTheBytecodeOfAnIntrinsic) {
  const Outcome outcome = java("'-XX:TraceMethod=java.lang.Math.min(II)' -XX:TraceMethodSteps=3 Stepped");
  EXPECT_TRUE(outcome.mentions("Math.min #1 depth 1 line") && outcome.mentions("2: if_icmpgt 9")) << outcome;
}

TEST(Stepping, SaysWhereItWasCut) {
  EXPECT_EQ(trace("Stepped.sum", "-XX:TraceMethodSteps=2").at(2), (Json{{"event", "cut"}, {"steps", 2}}));
  EXPECT_EQ(java("-XX:TraceMethod=Stepped.sum -XX:TraceMethodSteps=1 Stepped").output,
            "[main] Stepped.sum #1 depth 1 line 4     0: iconst_0       "
            "locals [a=int[2]{3, 4}, 1=unset, 2=unset] stack []\n"
            "The trace ends here, after -XX:TraceMethodSteps=1\n4007\n");
}

TEST(Stepping, NamesWhatIsWrongWithItsFlags) {
  EXPECT_EQ(trace("Stepped.none").at(0)["event"], "no_match");
  for (const auto& [flags, message] : {
           std::pair{"-XX:TraceMethod=Stepped.none", "Stepped.none matched no method"},
           {"-XX:TraceMethod=sum", "Invalid -XX:TraceMethod=sum: expected Class.method"},
           {"-XX:TraceMethodFile=/dev/null", "needs -XX:TraceMethod"},
           {"-XX:TraceMethod=A.b -XX:TraceMethodFile=/dev/null/x", "Cannot write /dev/null/x"},
       }) {
    const Outcome outcome = java(std::string(flags) + " Stepped");
    EXPECT_TRUE(outcome.mentions(message)) << outcome;
  }
}

}  // namespace
}  // namespace cortado
