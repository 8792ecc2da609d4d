#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

Json explain(const std::string& pattern) {
  const ScratchFolder folder;
  const std::string file = folder.path() + "/explain.json";
  const Outcome outcome = java("-XX:CompileCommand=exclude,Decisions.main '-XX:ExplainMethod=" + pattern +
                               "' '-XX:ExplainFile=" + file + "' Decisions");
  EXPECT_EQ(outcome.status, 0) << outcome;
  return Json::parse(std::ifstream(file));
}

TEST(ExplainMethod, RecordsTheTrapsThatRetireCode) {
  const Json compilations = explain("Decisions.guarded")["compilations"];
  ASSERT_EQ(compilations.size(), 2U);
  const Json& first = compilations[0];
  EXPECT_EQ(first["cause"], "calls");
  EXPECT_EQ(
      first["traps"],
      R"([{"scope": 0, "bci": 1, "line": 96, "reason": "met a receiver of another class", "count": 4}])"_json);
  EXPECT_EQ(first["retired"]["reason"], "too many traps");
  EXPECT_LT(first["time"], first["retired"]["time"]);
  EXPECT_LE(first["retired"]["time"], compilations[1]["time"]);
  EXPECT_EQ(compilations[1]["calls"][0]["inlined"], false);
  EXPECT_EQ(compilations[1]["retired"], nullptr);
}

TEST(ExplainMethod, TellsTheOtherEndsApart) {
  EXPECT_EQ(explain("Decisions.caught")["compilations"][0]["traps"][0]["reason"],
            "threw to a handler that had never run");
  EXPECT_EQ(explain("Decisions.reliant")["compilations"][0]["retired"]["reason"],
            "a new class overrides a method that it relied on");
  const Json looped = explain("Decisions.sizes")["compilations"][0];
  EXPECT_EQ(looped["cause"], "loop");
  EXPECT_EQ(looped["loop"]["line"], 64);
  EXPECT_EQ(looped["retired"]["reason"], "replaced by newer code");
}

TEST(ExplainMethod, KeepsOnlyTheMethodsPartOfACaller) {
  const Json report = explain("Decisions.small");
  Json caller;
  for (const Json& each : report["compilations"]) {
    if (each["scopes"][0]["name"] == "Decisions.sizes") caller = each;
  }
  EXPECT_EQ(caller["scopes"][1]["method"], 0);
  EXPECT_THAT(caller["code"].dump(), HasSubstr("imul"));
  for (const Json& instruction : caller["code"]) EXPECT_EQ(instruction["scope"], 1);
}

TEST(ExplainMethod, DescribesAMethodThatNeverRan) {
  const Json report = explain("Decisions.neverCalled");
  EXPECT_EQ(report["methods"][0]["bytecode"][1], R"({"bci": 1, "line": 68, "text": "ireturn"})"_json);
  EXPECT_EQ(report["methods"][0]["slot_code"], Json::array());
  EXPECT_EQ(report["compilations"], Json::array());
}

TEST(ExplainMethod, RefusesABadPatternOrFile) {
  EXPECT_THAT(java("-XX:ExplainMethod=sum Decisions").output, HasSubstr("expected Class.method"));
  EXPECT_THAT(java("-XX:ExplainMethod=A.b -XX:ExplainFile=/no/such/file Decisions").output,
              HasSubstr("Cannot write /no/such/file"));
  EXPECT_EQ(explain("Decisions.smal")["mismatch"], "Decisions has no method smal. Did you mean 'small'?");
}

}  // namespace
}  // namespace cortado
