#include "support/log.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <iterator>

#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

class Log : public testing::Test {
 protected:
  void TearDown() override { EXPECT_FALSE(configure_log("disable")); }
};

std::string content_of(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST_F(Log, SelectorsMatchWholeTagsUnlessStarred) {
  EXPECT_FALSE(configure_log("gc,class+load=debug"));
  EXPECT_TRUE(log_enabled(LogTag::kGc) && log_enabled(LogTag::kClassLoad));
  EXPECT_FALSE(log_enabled(LogTag::kGcHeap));
  EXPECT_FALSE(configure_log("gc*,gc+phases=off,cds=off"));
  EXPECT_TRUE(log_enabled(LogTag::kGcHeap));
  EXPECT_FALSE(log_enabled(LogTag::kGcPhases));
}

TEST_F(Log, AWrongSpecificationSaysWhy) {
  EXPECT_TRUE(configure_log("g*").value_or("").starts_with("no log matches 'g*'; the logs are: gc gc+init"));
  EXPECT_EQ(configure_log("gc=loud"), "unknown log level 'loud'");
  EXPECT_EQ(configure_log("gc:stderr:colour"), "unknown log decorator 'colour'");
  EXPECT_EQ(configure_log("gc:stderr::files=2"), "unknown log option 'files'");
  EXPECT_EQ(configure_log("gc:stderr::filesize=big"), "the log option filesize needs a number, not 'big'");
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

TEST_F(Log, EachOutputHasItsOwnTagsAndDecorations) {
  const ScratchFolder folder;
  EXPECT_FALSE(configure_log("gc:" + folder.path() + "/plain:none"));
  EXPECT_FALSE(configure_log("gc*:file=\"" + folder.path() + "/a: %p\":tags,um,l"));
  log_info_at(vm_start_nanos() + 12'000'000, LogTag::kGcHeap, "one");
  log_info_at(vm_start_nanos() + 3'000'000, LogTag::kGc, "two");
  EXPECT_EQ(content_of(folder.path() + "/plain"), "two\n");
  EXPECT_EQ(content_of(fmt::format("{}/a: {}", folder.path(), getpid())),
            "[12ms][info][gc,heap] one\n[3ms ][info][gc     ] two\n");
}

TEST_F(Log, DatesDecorateLinesAndNameFiles) {
  const ScratchFolder folder;
  EXPECT_FALSE(configure_log("gc:" + folder.path() + "/%t:pid,utctime"));
  log_info(LogTag::kGc, "text");
  const std::filesystem::path file = std::filesystem::directory_iterator(folder.path())->path();
  using testing::internal::RE;
  EXPECT_TRUE(RE::FullMatch(file.filename().string(), "[0-9]{4}(-[0-9]{2}){2}_[0-9]{2}(-[0-9]{2}){2}"))
      << file;
  EXPECT_TRUE(RE::FullMatch(content_of(file), R"(\[[-0-9]{10}T[:0-9]{8}\.[0-9]{3}\+0000\]\[[0-9]+\] text.)"))
      << content_of(file);
}

TEST_F(Log, AFullFileIsRotated) {
  const ScratchFolder folder;
  const std::string file = folder.path() + "/log";
  EXPECT_FALSE(configure_log("gc:" + file + ":none:filecount=2,filesize=4"));
  for (int line = 1; line <= 7; ++line) log_info(LogTag::kGc, "{}", line);
  EXPECT_EQ(content_of(file + ".1") + content_of(file + ".0") + content_of(file), "3\n4\n5\n6\n7\n");
}

}  // namespace
}  // namespace cortado
