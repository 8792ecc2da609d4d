#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>
#include <set>

#include "tests/vm/java_command.h"

namespace cortado {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string run(const std::string& flags) {
  // Main stays interpreted, so that each method is compiled by itself.
  const Outcome outcome =
      java("-XX:CompileCommand=quiet -XX:CompileCommand=exclude,Decisions.main " + flags + " Decisions");
  EXPECT_EQ(outcome.status, 0) << outcome;
  return outcome.output;
}

// What is printed for the method's first compilation.
std::string part_for(const std::string& method, const std::string& output) {
  const size_t start = output.find(": Decisions." + method + "(");
  if (start == std::string::npos) return "not compiled";
  return output.substr(start, output.find("\nCompilation ", start) - start) + "\n";
}

std::string inlining_in(const std::string& method) {
  static const std::string output = run("-XX:+PrintInlining");
  return part_for(method, output);
}

std::string assembly_of(const std::string& method) {
  static const std::string output = run("'-XX:CompileCommand=print,Decisions::*'");
  return part_for(method, output);
}

TEST(PrintInlining, GivesSizesAndTheFlagThatLimitsThem) {
  const std::string text = inlining_in("sizes");
  EXPECT_THAT(text,
              HasSubstr("@ 1 (line 63) Decisions.small: inlined: 6 bytes, within -XX:MaxInlineSize=35\n"));
  EXPECT_THAT(text, HasSubstr("large: not inlined: too large: 38 bytes, above -XX:MaxInlineSize=35\n"));
  EXPECT_THAT(text, HasSubstr("large: inlined: 38 bytes in a loop, within -XX:FreqInlineSize=100\n"));
  EXPECT_THAT(text, HasSubstr("Decisions.neverCalled: not inlined: the call had never run"));
  EXPECT_THAT(text, HasSubstr("java.lang.Math.abs: inlined: an intrinsic\n"));
  EXPECT_THAT(text, Not(HasSubstr("prologue")));
}

TEST(PrintInlining, IndentsTheCallsOfInlinedMethods) {
  EXPECT_THAT(
      inlining_in("recursive"),
      ContainsRegex("\n  @ 11 [^\n]*recursive: inlined[^\n]*\n    @ 11 [^\n]*not inlined: recursive"));
}

TEST(PrintInlining, SaysHowEachTargetWasFound) {
  const std::string virtuals = inlining_in("virtuals");
  EXPECT_THAT(virtuals, ContainsRegex("Base.lone: inlined[^\n]*no class in the hierarchy overrides it"));
  EXPECT_THAT(virtuals, ContainsRegex("Base.overridden: not inlined: megamorphic[^\n]*vtable"));
  EXPECT_THAT(virtuals,
              ContainsRegex("Base.overridden: inlined[^\n]*guard on the cached class Decisions.Base"));
  EXPECT_THAT(virtuals, ContainsRegex("Derived.overridden: inlined[^\n]*exact class"));
  EXPECT_THAT(inlining_in("interfaces"),
              ContainsRegex("Shape.area: not inlined: megamorphic[^\n]*lookup cache"));
  EXPECT_THAT(inlining_in("interfaces"),
              ContainsRegex("Shape.corners: inlined[^\n]*guard on the one method"));
  EXPECT_THAT(inlining_in("handles"), ContainsRegex("Decisions.small: inlined[^\n]*handle is a constant"));
  EXPECT_THAT(inlining_in("handles"), HasSubstr("not inlined: the method handle is not a compiled constant"));
  EXPECT_THAT(inlining_in("natives"), ContainsRegex("availableProcessors: [^\n]*native"));
}

TEST(PrintInlining, NamesTheFlagThatForbidsOrForces) {
  const auto sizes = [](const std::string& flags) {
    return part_for("sizes", run("-XX:+PrintInlining " + flags));
  };
  EXPECT_THAT(sizes("-XX:-Inline"), HasSubstr("small: not inlined: -XX:-Inline"));
  EXPECT_THAT(sizes("-XX:MaxInlineLevel=0"), HasSubstr("too deep: level 1, above -XX:MaxInlineLevel=0"));
  const std::string commanded =
      sizes("-XX:CompileCommand=dontinline,*.small -XX:CompileCommand=inline,*.large");
  EXPECT_THAT(commanded, HasSubstr("small: not inlined: -XX:CompileCommand=dontinline"));
  EXPECT_THAT(commanded, HasSubstr("large: inlined: -XX:CompileCommand=inline"));
}

TEST(PrintAssembly, SaysWhatEachStretchWasMadeFor) {
  const std::string text = assembly_of("sizes");
  EXPECT_THAT(text, ContainsRegex(";; Decisions.small @ 2 .line 50. imul  [|]  0: s1 = mul.int s0, s0\n"
                                  "  ;;   inlined into Decisions.sizes @ 1 .line 63.\n"));
  EXPECT_THAT(text, HasSubstr(";; ---- cold code ----"));
  EXPECT_THAT(text, ContainsRegex("mov eax, 0x[0-9a-f]+ +; Decisions.large\n"));
  EXPECT_THAT(text, ContainsRegex("call vm.leave_compiled_code +; trap: reached code that had never run"));
}

TEST(PrintAssembly, NamesClassesFieldsAndConstants) {
  const std::string virtuals = assembly_of("virtuals");
  for (const char* comment :
       {"class Decisions$Derived", "Decisions$Base.value", "thread.poll_limit", "thread.tlab.top"})
    EXPECT_THAT(virtuals, HasSubstr(std::string("; ") + comment + "\n"));
  const std::string constants = assembly_of("constants");
  EXPECT_THAT(constants, ContainsRegex("; jump table:( L[0-9]+){6}\n"));
  for (const char* comment : {"2.5", "array length"})
    EXPECT_THAT(constants, HasSubstr(std::string("; ") + comment + "\n"));
  EXPECT_THAT(assembly_of("loop"), HasSubstr("\nloop_entry_"));
}

TEST(PrintAssembly, DecodesAndLabelsAllThatAProgramCompiles) {
  const std::string output = run("-XX:+PrintAssembly");
  EXPECT_THAT(output, HasSubstr(": java.lang.String."));
  EXPECT_EQ(output.find("(bad)"), std::string::npos);
  EXPECT_THAT(output, Not(ContainsRegex("  (j[a-z]+|call) 0x")));

  const std::string text = assembly_of("constants");
  const auto all = [&](const std::regex& expression) {
    return std::set<std::string>(std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {});
  };
  EXPECT_EQ(all(std::regex("\n(L[0-9]+):")), all(std::regex(" (L[0-9]+)")));
}

TEST(PrintAssembly, TheCommandPrintsOnlyItsMethods) {
  const std::string output = run("-XX:CompileCommand=print,Decisions.caught");
  EXPECT_THAT(output, HasSubstr("Decisions.caught(I)I"));
  EXPECT_THAT(output, Not(HasSubstr("Decisions.sizes")));
  EXPECT_EQ(run(""), "");
}

}  // namespace
}  // namespace cortado
