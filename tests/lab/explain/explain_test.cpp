// cortado-lab explain, as a user runs it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/document.h"
#include "lab/files.h"
#include "tests/lab/lab_fixture.h"

namespace cortado::lab {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Explain : public LabTest {
 protected:
  // With an argument the program is short, and with "0" it fails.
  Outcome explain(const std::string& options, const std::string& argument = "") const {
    return lab("explain --source-path '" CORTADO_TEST_SOURCES "/explain' " + options +
               " explained.Explained " + argument);
  }
  Json document(const std::string& options, const std::string& argument = "") const {
    return Json::parse(explain("--json " + options, argument).output);
  }
};

TEST_F(Explain, PutsAllFourFormsSideBySideOrInTurn) {
  const std::string wide = explain("Explained.sum --width 200").output;
  EXPECT_THAT(wide, ContainsRegex("\n12 +total [+]= square.numbers.i..; +[|] 10: iload_1 +[|] +[0-9 ]*4: s4 "
                                  "= array_load.int s0, s2 +[|]"));
  EXPECT_THAT(wide, ContainsRegex("call_direct.int s4 +[|] +.from Explained.square:5.\n[^\n]* imul "));
  EXPECT_THAT(wide, ContainsRegex("explained.Explained.square +yes +no larger than a call"));
  EXPECT_THAT(wide, HasSubstr("\nCold code\n"));

  const std::string narrow = explain("Explained.sum --width 80").output;
  EXPECT_THAT(
      narrow,
      ContainsRegex(
          "\n +17: iadd   18: istore_1\n[0-9 ]+6: s1 = add.int s1, s4\n[0-9 ]+[0-9a-f]{4} (add|lea) "));
  EXPECT_THAT(narrow, Not(ContainsRegex("\n [^\n]{80}")));
}

TEST_F(Explain, CountsSamplesInEachTier) {
  const Json compiled = document("Explained.sum");
  const Json& method = compiled["methods"][0];
  EXPECT_GT(method["samples"].get<int>() * 2, compiled["java_samples"]);
  EXPECT_LT(method["interpreted_samples"], method["samples"]);

  const Json interpreted = document("Explained.sum -Xint")["methods"][0];
  EXPECT_GT(interpreted["samples"], 0);
  EXPECT_EQ(interpreted["interpreted_samples"], interpreted["samples"]);
  EXPECT_EQ(interpreted["compiled"], Json::array());
}

TEST_F(Explain, CountsTimeInALeafFunctionAtItsCall) {
  const Json report = Json::parse(lab("explain --json Copying.main explained.Copying").output);
  EXPECT_GT(report["methods"][0]["samples"].get<int>() * 2, report["java_samples"]);
}

TEST_F(Explain, ShowsTheCodeOfAMethodThatIsOnlyInlined) {
  const Outcome outcome = explain("'Explained::square(I)'");
  EXPECT_TRUE(ends_with_status(outcome, 0, "It was compiled only inside its callers."));
  EXPECT_THAT(outcome.output, ContainsRegex("-- Compilation [0-9]+, inlined into Explained.sum:12.* imul "));
  EXPECT_THAT(explain("'Explained::square(I)' -XX:-Inline").output,
              ContainsRegex("Explained.sum:12 [ 0-9]+no +-XX:-Inline"));
}

TEST_F(Explain, TakesNoProbeForACall) {
  for (const std::string probe : {"-XX:+CountBytecodes", "-XX:TraceMethod=*Explained.sum"}) {
    const Outcome outcome = explain("--json Explained.sum -XX:CompileThreshold=1 '" + probe + "'", "1");
    ASSERT_EQ(outcome.status, 0) << outcome;
    const Json calls = Json::parse(outcome.output).at("methods").at(0).at("compiled").at(0).at("calls");
    EXPECT_EQ(calls.size(), 1) << probe;
  }
}

TEST_F(Explain, ListsOverloadsAndMethodsThatNeverRan) {
  const std::string text = explain("explained.Explained.square", "1").output;
  EXPECT_THAT(text, ContainsRegex("square.I.I +[0-9]+ +never compiled\n[^\n]*square.J.J +0 +never called\n"));
  EXPECT_THAT(text, HasSubstr("0: lload_0   1: lload_0   2: lmul   3: lreturn\n"));
  EXPECT_THAT(explain("'*Explained.*' --methods 1", "1").output, HasSubstr("5 more methods match"));
  EXPECT_THAT(explain("Object.hashCode", "1").output, HasSubstr("java.lang.Object.hashCode()I"));
}

TEST_F(Explain, ChoosesACompilationByItsId) {
  const Json first = document("Explained.sum -XX:+Deterministic")["methods"][0]["compiled"][0];
  const std::string id = first["compilation"].dump();
  EXPECT_EQ(first["cause"], "loop");
  EXPECT_TRUE(ends_with_status(explain("Explained.sum -XX:+Deterministic --compilation " + id), 0,
                               "-- Compilation " + id + " ("));
  EXPECT_TRUE(ends_with_status(explain("Explained.sum --compilation 9999", "1"), 2, "compilation 9999"));
}

TEST_F(Explain, FindsTheSourceThatItRunsOrGoesOnWithout) {
  write_file(folder.path() + "/Crlf.java",
             "class Crlf {\r\n\tpublic static void main(String[] a) {\r\n\t\tint x = 7;\r\n\t}\r\n}\r\n");
  EXPECT_TRUE(ends_with_status(lab("explain Crlf.main Crlf.java"), 0, "3       int x = 7;\n"));
  const Outcome without = lab("explain Explained.sum explained.Explained 1");
  EXPECT_TRUE(ends_with_status(without, 0, "Explained.java was not found; --source-path"));
  EXPECT_TRUE(without.mentions("line 12\n"));
}

TEST_F(Explain, KeepsConstantsAsText) {
  EXPECT_TRUE(ends_with_status(explain("Explained.Inner.once --html page.html", "1"), 0,
                               R"(ldc "</td><script>\u001b[31m")"));
  const std::string page = read_file(folder.path() + "/page.html");
  EXPECT_THAT(page, HasSubstr("&lt;/td&gt;&lt;script&gt;"));
  EXPECT_THAT(page, Not(HasSubstr("<script>")));
}

TEST_F(Explain, ReportsBadPatternsAndFailingPrograms) {
  EXPECT_TRUE(ends_with_status(explain("Explained.sun", "1"), 2,
                               "matches no method: Explained has no method sun. Did you mean 'sum'?"));
  EXPECT_TRUE(ends_with_status(explain("sum", "1"), 2, "'sum' is not a method: expected Class.method"));
  EXPECT_TRUE(ends_with_status(explain("Explained.sum --source-path nowhere", "1"), 2, "not a folder"));
  const Outcome failed = explain("Explained.divide", "0");
  EXPECT_TRUE(ends_with_status(failed, 1, "The program failed with status 1"));
  EXPECT_TRUE(failed.mentions("ArithmeticException") && failed.mentions("2: idiv")) << failed;
  EXPECT_TRUE(ends_with_status(lab("explain Missing.main Missing"), 1, "Could not find or load main class"));
}

TEST_F(Explain, TracePrintsEachStepWhenNotOnATerminal) {
  const std::string text = explain("--trace Explained.square", "1").output;
  EXPECT_THAT(text, ContainsRegex(" 3 +explained.Explained.square #1 +5 +2 +imul +(x|#0) = 3 +3, 3\n"));
  EXPECT_THAT(text, ContainsRegex("10 +explained.Explained.square #2 +returns 16\n"));
  EXPECT_TRUE(
      ends_with_status(explain("--trace Explained.divide", "0"), 1, "throws java.lang.ArithmeticException"));
  EXPECT_TRUE(ends_with_status(explain("--trace 'Explained.square(J)'", "1"), 2, "has no steps"));
  EXPECT_TRUE(ends_with_status(explain("--trace Explained.sqare", "1"), 2, "Did you mean 'square'?"));

  const Json cut = document("--trace --steps 4 explained.Explained.sum --html page.html", "1");
  EXPECT_EQ(cut["cut"], true);
  EXPECT_EQ(cut["steps"].size(), 4U);
  EXPECT_THAT(read_file(folder.path() + "/page.html"), HasSubstr("Step 4 of 4"));
}

}  // namespace
}  // namespace cortado::lab
