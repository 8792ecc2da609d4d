#include "probes/explain/method_search.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

constexpr MethodName kNested{"p/q/Outer$Inner", "sum", "([I)I"};

MethodPattern pattern(std::string_view text) {
  MethodPattern parsed;
  EXPECT_EQ(parsed.parse(text), std::nullopt);
  return parsed;
}

TEST(MethodSearch, TellsFullNamesFromShortOnes) {
  for (const char* text : {"p.q.Outer$Inner.sum", "p/q/Outer$Inner::sum([I)", "*Inner.s*"})
    EXPECT_EQ(match(pattern(text), kNested), Match::kExact) << text;
  for (const char* text :
       {"Inner.sum", "Outer.Inner.sum", "Outer$Inner::sum", "q.Outer.Inner.sum", "p.q.Outer.Inner.sum"})
    EXPECT_EQ(match(pattern(text), kNested), Match::kAbbreviated) << text;
  for (const char* text : {"ner.sum", "Outer.sum", "p.Inner.sum", "Inner.sum(J)"})
    EXPECT_EQ(match(pattern(text), kNested), Match::kNone) << text;
}

TEST(MethodSearch, SaysWhichPartOfAPatternIsWrong) {
  const std::vector<MethodName> methods = {
      kNested, {kNested.holder, "sum", "([J)J"}, {"Main", "main", "()V"}};
  const auto why = [&](std::string_view text) { return explain_mismatch(pattern(text), methods); };
  EXPECT_EQ(why("Mian.main"), "the program loaded no class Mian. Did you mean 'Main'?");
  EXPECT_EQ(why("Inner.smu"), "Inner has no method smu. Did you mean 'sum'?");
  EXPECT_EQ(why("Main.elsewhere"), "Main has no method elsewhere; it declares main");
  EXPECT_EQ(why("Inner.sum(D)"), "the descriptors of Inner.sum are ([I)I, ([J)J");
}

}  // namespace
}  // namespace cortado
