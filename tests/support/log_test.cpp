#include "support/log.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

class Log : public testing::Test {
 protected:
  void TearDown() override { EXPECT_FALSE(configure_log("disable")); }
};

TEST_F(Log, SelectorsMatchWholeTagsUnlessStarred) {
  EXPECT_FALSE(configure_log("gc,class+load=debug"));
  EXPECT_TRUE(log_enabled(LogTag::kGc) && log_enabled(LogTag::kClassLoad));
  EXPECT_FALSE(log_enabled(LogTag::kGcHeap));
  EXPECT_FALSE(configure_log("gc*,gc+phases=off,cds=off"));
  EXPECT_TRUE(log_enabled(LogTag::kGcHeap));
  EXPECT_FALSE(log_enabled(LogTag::kGcPhases));
}

TEST_F(Log, AWrongSpecificationSaysWhy) {
  EXPECT_TRUE(configure_log("g*").value_or("").starts_with("no log matches 'g*'; the logs are: gc gc+heap"));
  EXPECT_EQ(configure_log("gc=loud"), "unknown log level 'loud'");
  const ScratchFolder folder;
  EXPECT_TRUE(configure_log("gc:" + folder.path()).value_or("").starts_with("cannot open log"));
}

TEST_F(Log, LinesHaveHotSpotsShape) {
  const ScratchFolder folder;
  const std::string file = folder.write("vm.log", "");
  EXPECT_FALSE(configure_log("class+load:file=" + file));
  log_info(LogTag::kClassLoad, "{} of {}", 1, "two");
  std::string line;
  std::getline(std::ifstream(file), line);
  EXPECT_TRUE(
      testing::internal::RE::FullMatch(line, R"(\[[0-9]+\.[0-9]{3}s\]\[info\]\[class,load\] 1 of two)"))
      << line;
}

}  // namespace
}  // namespace cortado
