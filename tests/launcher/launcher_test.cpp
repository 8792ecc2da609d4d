#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "tests/run_command.h"

namespace cortado {
namespace {

namespace fs = std::filesystem;

// Each test has a folder of its own, with a copy of Echo.class to spoil.
class Launcher : public testing::Test {
 protected:
  Launcher() {
    fs::create_directories(folder / "bin");
    fs::copy_file(CORTADO_TEST_CLASSES "/Echo.class", echo_class);
  }
  ~Launcher() override { fs::remove_all(folder); }

  Outcome run(const std::string& arguments, const fs::path& program = CORTADO_PROGRAM) const {
    return run_command(fmt::format("cd '{}' && '{}' {}", folder.string(), program.string(), arguments));
  }

  static void expect_failure(const Outcome& outcome, const std::string& cause) {
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_TRUE(outcome.mentions(cause)) << outcome;
  }

  fs::path folder = fs::path(testing::TempDir()) / fmt::format("cortado-launcher-{}", getpid());
  fs::path echo_class = folder / "Echo.class";
};

TEST_F(Launcher, PassesArgumentsUnchanged) {
  EXPECT_EQ(run("-cp . Echo 'a b' '' --help"), (Outcome{0, "a b||--help\n"}));
}

TEST_F(Launcher, FindsItsHomeThroughALink) {
  fs::create_symlink(CORTADO_PROGRAM, folder / "bin/cortado");
  EXPECT_EQ(run("-cp . Echo x", folder / "bin/cortado"), (Outcome{0, "x\n"}));
}

TEST_F(Launcher, DescribesTheOptionsOfJavaAndItsOwnFlags) {
  const Outcome help = run("--help");
  EXPECT_EQ(help.status, 0);
  EXPECT_TRUE(help.mentions("--module-path") && help.mentions("CompileThreshold")) << help;
}

TEST_F(Launcher, ReportsAMissingJdk) {
  fs::copy_file(CORTADO_PROGRAM, folder / "bin/cortado");
  expect_failure(run("-cp . Echo", folder / "bin/cortado"), "the JDK is missing");
}

TEST_F(Launcher, ReportsAMissingClass) {
  expect_failure(run("-cp . Absent"), "Could not find or load main class Absent");
}

TEST_F(Launcher, ReportsATruncatedClassFile) {
  fs::resize_file(echo_class, fs::file_size(echo_class) / 2);
  expect_failure(run("-cp . Echo"), "java.lang.ClassFormatError");
}

TEST_F(Launcher, ReportsAClassFileThatIsTooNew) {
  constexpr int kLowByteOfMajorVersion = 7;
  std::fstream(echo_class, std::ios::in | std::ios::out).seekp(kLowByteOfMajorVersion).put(99);
  expect_failure(run("-cp . Echo"), "java.lang.UnsupportedClassVersionError");
}

TEST_F(Launcher, ReportsABadFlag) {
  expect_failure(run("-XX:+NoSuchFlag -cp . Echo"), "NoSuchFlag");
  expect_failure(run("-XX:CompileThreshold=0 -cp . Echo"), "CompileThreshold");
  expect_failure(run("-Xmx1k -cp . Echo"), "heap");
}

}  // namespace
}  // namespace cortado
