#include <gmock/gmock.h>

#include "tests/lab/lab_fixture.h"

namespace cortado::lab {
namespace {

using ProfileCommand = LabTest;

TEST_F(ProfileCommand, PrintsTablesAndLeavesItsFiles) {
  const Outcome outcome = lab("profile --html page.html Profiled loops 30000");
  for (const char* text :
       {"compiled code", "Profiled.heavy", "Profiled.java:", "profile.svg", "profile.collapsed"})
    EXPECT_TRUE(ends_with_status(outcome, 0, text));
  EXPECT_EQ(shell("grep -l Profiled.heavy profile.svg profile.collapsed page.html").output,
            "profile.svg\nprofile.collapsed\npage.html\n");
}

TEST_F(ProfileCommand, NamesAllocatedClassesInTheFilesItIsGiven) {
  EXPECT_TRUE(ends_with_status(lab("profile --alloc --json --flame f --collapsed c Profiled allocate 5"), 0,
                               R"("class": "long[]")"));
  EXPECT_EQ(shell("grep -lF '[new int[]]' *").output, "c\nf\n");
}

TEST_F(ProfileCommand, ReportsAFailureAndNoProfile) {
  const Outcome outcome = lab("profile Profiled loops 100 throw");
  EXPECT_TRUE(ends_with_status(outcome, 1, "IllegalStateException: planted"));
  EXPECT_FALSE(outcome.mentions("samples")) << outcome;
  EXPECT_EQ(shell("ls").output, "");
}

TEST_F(ProfileCommand, KeepsTheProfileOfAProgramThatTimesOut) {
  const Outcome outcome = lab("profile --timeout 2 Profiled loops 5000 wait");
  EXPECT_TRUE(ends_with_status(outcome, 1, "timed out"));
  EXPECT_TRUE(outcome.mentions("Profiled.heavy")) << outcome;
}

TEST_F(ProfileCommand, KeepsTheProfileAfterCtrlC) {
  const Outcome outcome = shell(R"({ "$LAB" profile Profiled loops 5000 wait &
      while [ ! -e waiting ] && kill -0 $!; do sleep 0.02; done; kill -INT $!; wait $!; })");
  EXPECT_TRUE(ends_with_status(outcome, 130, "Profiled.heavy"));
}

TEST_F(ProfileCommand, RefusesBadOptionsBeforeTheProgramRuns) {
  EXPECT_TRUE(ends_with_status(lab("profile --flame no/f.svg Profiled loops 1"), 2, "cannot write no/f.svg"));
  EXPECT_TRUE(ends_with_status(lab("profile --interval 1 Profiled loops 1"), 1, "ProfileInterval"));
}

}  // namespace
}  // namespace cortado::lab
