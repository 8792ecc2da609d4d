#include "image/assumptions.h"

#include <gtest/gtest.h>

#include "support/check.h"

namespace cortado {
namespace {

// Empty if the options agree.
std::string disagreement(const std::vector<std::string_view>& arguments) {
  Options options;
  Flags unused;
  CHECK(!parse_options({.arguments = arguments}, options, unused));
  return find_disagreement("\nproperty was.read\nmodule jdk.compiler\n", options).value_or("");
}

std::string reads(const std::string& name) { return "the library reads " + name + " as it boots"; }

TEST(Disagreement, IsWithAPropertyThatWasReadAndNoOther) {
  EXPECT_EQ(disagreement({"-Dmine=1", "-Dwas.read=1"}), reads("was.read"));
  EXPECT_EQ(disagreement({"-Dwas=1", "-Dread=1", "-Dwas.read.not=1", "-Djdk.compiler=1"}), "");
}

TEST(Disagreement, IsWithAssertionsInTheLibrary) {
  EXPECT_EQ(disagreement({"-esa"}), "system assertions are on");
  EXPECT_EQ(disagreement({"-ea:java.util..."}), "assertions are on in java.util");
  EXPECT_EQ(disagreement({"-ea:sun..."}), "assertions are on in sun");
  EXPECT_EQ(disagreement({"-ea", "-ea:javafx...", "-da:java.util..."}), "");
}

TEST(Disagreement, IsWithAnExtendedBootClassPath) {
  EXPECT_EQ(disagreement({"-Xbootclasspath/a:x"}), "the boot class path is extended");
}

TEST(Disagreement, IsWithAnotherModuleGraph) {
  for (const std::string_view option :
       {"--module-path=x", "--upgrade-module-path=x", "--limit-modules=java.base", "--add-modules=ALL-SYSTEM",
        "--add-reads=a=b", "--patch-module=java.base=x", "--enable-native-access=ALL-UNNAMED",
        "-Djdk.module.main=jdk.compiler"}) {
    EXPECT_TRUE(disagreement({option}).starts_with("the library reads jdk.module.")) << option;
  }
  EXPECT_EQ(disagreement({"--add-modules=ALL-DEFAULT", "-Djdk.module.main=other"}), reads("jdk.module.main"));
}

TEST(Disagreement, IsNotWithTheOptionsOfJavacOrOfSourceFiles) {
  EXPECT_EQ(disagreement({"--add-modules=ALL-DEFAULT"}), "");
  EXPECT_EQ(disagreement({"--add-modules=ALL-DEFAULT", "-Djdk.module.main=jdk.compiler"}), "");
}

TEST(Disagreement, IsWithExportsAndOpensOnlyIfMalformed) {
  EXPECT_EQ(disagreement({"--add-opens=m/p=ALL-UNNAMED", "--add-exports=m/p.q=a,b"}), "");
  for (const std::string value : {"m", "m/p", "m/p=", "m/p=,", "m=a", "/p=a", "m/=a", "m/p/q=a", "m=a/p=b"})
    EXPECT_EQ(disagreement({"--add-opens=" + value}), reads("jdk.module.addopens.0")) << value;
}

}  // namespace
}  // namespace cortado
