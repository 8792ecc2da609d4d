#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

TEST(Timeline, HoldsLoadingCompilationAndCollectionInTheirOrder) {
  const ScratchFolder folder;
  const std::string path = folder.path() + "/a trace.json";
  ASSERT_EQ(java("'-XX:TimelineFile=" + path + "' Halts"), (Outcome{0, ""}));
  const nlohmann::json trace = nlohmann::json::parse(std::ifstream(path));
  std::map<std::string, double> starts;
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["ph"] != "X") continue;
    EXPECT_GE(event["dur"], 0);
    starts.emplace(event["name"], event["ts"]);
  }
  EXPECT_LT(starts.at("load Halts"), starts.at("link Halts"));
  EXPECT_LT(starts.at("link Halts"), starts.at("Pause Full"));
  EXPECT_LT(starts.at("Pause Full"), starts.at("Halts.main"));
  EXPECT_GT(trace["traceEvents"].back()["args"]["old"], 0);
}

TEST(Timeline, AFileThatCannotBeWrittenStopsTheStart) {
  const Outcome outcome = java("-XX:TimelineFile=/dev/null/trace.json Halts");
  EXPECT_NE(outcome.status, 0);
  EXPECT_TRUE(outcome.mentions("Cannot write /dev/null/trace.json")) << outcome;
}

}  // namespace
}  // namespace cortado
