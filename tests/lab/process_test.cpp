#include "lab/process.h"

#include <gmock/gmock.h>

#include <thread>

#include "lab/files.h"
#include "tests/lab/lab_fixture.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;

Run run_script(const std::string& script, double time_limit = 0) {
  return run_process({"sh", "-c", script}, time_limit);
}

// A killed process takes a moment to go, and stays a zombie if nothing reaps orphans.
bool ends_soon(const std::string& pid) {
  for (int tries = 0; tries < 1000; ++tries) {
    std::string status;
    if (!std::getline(std::ifstream("/proc/" + pid + "/stat"), status) ||
        status.find(") Z") != std::string::npos)
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST(Process, CapturesBothStreamsAndHasEmptyInput) {
  const lab::Run run = run_script("cat; head -c 300000 /dev/zero; seq 30 >&2; exit 3");
  EXPECT_EQ(run.output.size(), 300000);
  EXPECT_EQ(run.describe_failure(), "failed with status 3:\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30");
  EXPECT_GT(run.peak_bytes, 100000);
}

TEST(Process, WordsReachNoShell) { EXPECT_EQ(run_process({"echo", "$HOME; *"}, 0).output, "$HOME; *\n"); }

TEST(Process, ASignalIsAFailure) {
  EXPECT_EQ(run_script("kill -9 $$").describe_failure(), "failed with status 137");
}

TEST(Process, AMissingProgramIsNamed) {
  EXPECT_THAT(refusal_of([] { run_process({"/absent/java"}, 0); }), HasSubstr("cannot run /absent/java"));
}

TEST(Process, TheTimeLimitEndsTheChild) {
  const lab::Run run = run_script("sleep 600", 0.05);
  EXPECT_EQ(run.end, lab::Run::End::kTimedOut);
  EXPECT_FALSE(run.succeeded());
}

TEST(Process, NoneOfTheGroupOutlivesTheRun) {
  EXPECT_TRUE(ends_soon(run_script("sleep 600 & printf $!").output));
}

TEST(Process, HugeOutputsAreCutButStillDiffer) {
  const std::string first = run_script("echo a; head -c 70000000 /dev/zero").output;
  EXPECT_LT(first.size(), 40000000);
  EXPECT_TRUE(first == run_script("echo a; head -c 70000000 /dev/zero").output);
  EXPECT_FALSE(first == run_script("echo b; head -c 70000000 /dev/zero").output);
}

TEST(Files, ACheckForWritingChangesNothing) {
  const ScratchFolder folder;
  const std::string old_file = folder.write("old", "kept");
  check_writable(old_file);
  check_writable(folder.path() + "/new");
  EXPECT_EQ(read_file(old_file), "kept");
  EXPECT_FALSE(std::filesystem::exists(folder.path() + "/new"));
  EXPECT_THAT(refusal_of([&] { check_writable(folder.path() + "/a/b"); }), HasSubstr("No such file"));
  EXPECT_THAT(refusal_of([&] { check_writable(folder.path() + "/A.java"); }), HasSubstr("like a program"));
  EXPECT_THAT(refusal_of([&] { read_file(folder.path()); }), HasSubstr("is a folder"));
}

}  // namespace
}  // namespace cortado::lab
