// Whole programs, on a copy of the VM whose image is made in other surroundings than it is used in.
#include <gtest/gtest.h>

#include <memory>

#include "support/format.h"
#include "tests/run_command.h"
#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

class StartUp : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    folder = std::make_unique<ScratchFolder>();
    const Outcome made = shell(
        "mkdir maker user && cp -a '" CORTADO_BUILD "/jdk' '" CORTADO_BUILD
        "/image' . && rm jdk/lib/server/mixed.image && cd maker && "
        "LC_ALL=C TZ=Asia/Tokyo WHO=maker ONLY_MAKER=1 java -Xshare:dump -Dwho=maker -Donly.maker=1 "
        "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-1 -XX:ActiveProcessorCount=7 -cp "
        "nowhere "
        "-XX:HeapDumpPath=nowhere -XX:CompileCommand=quiet -XX:CompileCommand=exclude,No::where "
        "-XX:MaxDirectMemorySize=1m -Dsun.nio.PageAlignDirectMemory=true </dev/null >>log 2>>log; cat log");
    EXPECT_EQ(made, (Outcome{0, ""}));
  }

  static void TearDownTestSuite() { folder.reset(); }

  static Outcome shell(const std::string& command) {
    return run_command(
        fmt::format("cd '{0}' && export LC_ALL=C.UTF-8 PATH='{0}/jdk/bin':$PATH CLASSPATH='{1}' "
                    "IMAGE=jdk/lib/server/mixed.image && {2}",
                    folder->path(), CORTADO_TEST_CLASSES, command));
  }

  // The output of a command with {} for the -Xshare option. A start without the image would say so, and
  // differ.
  static std::string same_either_way(const std::string& command) {
    const Outcome with_image = shell(fmt::format(fmt::runtime(command), "-Xshare:on"));
    EXPECT_EQ(with_image, shell(fmt::format(fmt::runtime(command), "-Xshare:off"))) << command;
    EXPECT_EQ(with_image.status, 0) << with_image;
    return with_image.output;
  }

  static void expect_start_without_image(const std::string& options, const std::string& reason) {
    const Outcome outcome = shell("java -Xshare:on " + options + " Report hello");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.output.starts_with("Cortado starts without its image: ")) << outcome;
    EXPECT_TRUE(outcome.output.ends_with(reason + "\n[hello]\n")) << outcome;
  }

  // The command puts a file in the place of the image, which it finds as `good`.
  static void expect_replacement_refused(const std::string& command, const std::string& reason) {
    EXPECT_EQ(shell("mv $IMAGE good && " + command), (Outcome{0, ""}));
    expect_start_without_image("", reason);
    EXPECT_EQ(shell("java Report hello"), (Outcome{0, "[hello]\n"}));
    EXPECT_EQ(shell("chmod 444 good && rm -f $IMAGE && mv good $IMAGE"), (Outcome{0, ""}));
  }

  static bool compiles_library_method(const std::string& options) {
    const Outcome outcome =
        shell("java -Xshare:on -XX:+PrintCompilation -XX:-Inline " + options + " Report calls");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_FALSE(outcome.mentions("without its image")) << outcome;
    return outcome.mentions("java.lang.String::isBlank ");
  }

  static inline std::unique_ptr<ScratchFolder> folder;
};

TEST_F(StartUp, HasItsOwnProperties) {
  const Outcome outcome{0, same_either_way("java {} -Dwho=user -Dline.separator=';' Report properties")};
  EXPECT_TRUE(outcome.mentions("[who, user];")) << outcome;
  EXPECT_FALSE(outcome.mentions("maker")) << outcome;
}

TEST_F(StartUp, HasItsOwnEnvironment) {
  EXPECT_EQ(same_either_way("WHO=user java {} Report environment"), "[user, null]\n");
}

TEST_F(StartUp, HasItsOwnWorkingDirectory) {
  EXPECT_EQ(same_either_way("cd user && java {} Report folder"),
            fmt::format("[{0}/user/x, {0}/user/x, {0}/user/x]\n",
                        std::filesystem::canonical(folder->path()).string()));
}

TEST_F(StartUp, HasItsOwnLocale) {
  EXPECT_EQ(same_either_way("java {} -Duser.language=en -Duser.country=GB Report locale"),
            "[en_GB, en_GB, 1.5, 105]\n");
}

TEST_F(StartUp, HasItsOwnEncoding) {
  EXPECT_EQ(same_either_way("java {} Report encoding"), "[UTF-8, UTF-8, \u00e9, 2]\n");
  EXPECT_EQ(same_either_way("LC_ALL=C java {} Report encoding"), "[US-ASCII, ANSI_X3.4-1968, ?, 1]\n");
}

TEST_F(StartUp, HasItsOwnTimeZone) {
  EXPECT_EQ(same_either_way("TZ=Europe/Paris java {} Report zone"), "[Europe/Paris]\n");
}

TEST_F(StartUp, HasItsOwnProcessorCount) {
  EXPECT_EQ(same_either_way(
                "java {} -XX:ActiveProcessorCount=3 --add-opens java.base/java.util.concurrent=ALL-UNNAMED "
                "Report processors"),
            "[3, 3, 2]\n");
}

TEST_F(StartUp, HasItsOwnRulesForDirectMemory) {
  EXPECT_EQ(same_either_way(
                "java {} -XX:MaxDirectMemorySize=2m --add-opens java.base/jdk.internal.misc=ALL-UNNAMED "
                "Report directMemory"),
            "[2097152, false]\n");
}

TEST_F(StartUp, HasItsOwnStandardStreams) {
  const std::string run =
      "echo old | tee out >err; printf in | java {} --add-opens java.base/java.io=ALL-UNNAMED Report "
      "streams ";
  EXPECT_EQ(same_either_way(run + ">out 2>>err && cat out err"), "[in, false, true]\nold\nerror\n");
  EXPECT_EQ(same_either_way(run + ">>out 2>err && cat out err"), "old\n[in, true, false]\nerror\n");
}

TEST_F(StartUp, HasItsOwnRandomSeeds) {
  EXPECT_EQ(shell("for run in 1 2; do java -Xshare:on Report seeds; done >seeds 2>&1; wc -l <seeds; sort -u "
                  "seeds | wc -l"),
            (Outcome{0, "8\n8\n"}));
}

TEST_F(StartUp, HasTheThreadsOfANormalBoot) {
  EXPECT_TRUE((Outcome{0, same_either_way("java {} Report threads")}.mentions("Signal Dispatcher")));
  EXPECT_FALSE((Outcome{0, same_either_way("java {} -Xrs Report threads")}.mentions("Signal Dispatcher")));
}

TEST_F(StartUp, HasTheModulesOfANormalBoot) {
  EXPECT_TRUE(
      same_either_way("java {} Report modules")
          .ends_with("[false, false]\n[app, package com.sun.tools.javac.util, jrt:/jdk.compiler, false]\n"));
  EXPECT_TRUE(
      same_either_way("java {} -ea --add-modules ALL-DEFAULT --add-opens java.base/java.lang=ALL-UNNAMED "
                      "--add-exports java.base/sun.nio.ch=ALL-UNNAMED Report modules")
          .ends_with("[true, true]\n[app, package com.sun.tools.javac.util, jrt:/jdk.compiler, true]\n"));
}

TEST_F(StartUp, UnloadsClassesAndSurvivesAFullHeap) {
  EXPECT_EQ(same_either_way("java {} -Xmx64m Report memory"), "[true, false]\n[Java heap space, true]\n");
}

TEST_F(StartUp, ServesJavacAndSourceFiles) {
  folder->write("user/A.java", "class A { public static void main(String[] a) { System.out.println(7); } }");
  EXPECT_EQ(shell("cd user && java -Xshare:on A.java && javac -J-Xshare:on A.java && java -cp . A"),
            (Outcome{0, "7\n7\n"}));
}

TEST_F(StartUp, CompilesExactlyWhenAsked) {
  EXPECT_FALSE(compiles_library_method("-Xint -Dcalls=100000"));
  EXPECT_FALSE(compiles_library_method("-XX:TieredStopAtLevel=0 -Dcalls=100000"));
  EXPECT_TRUE(compiles_library_method("-Xcomp -Dcalls=1"));
  for (const int threshold : {20, 5000}) {
    EXPECT_FALSE(
        compiles_library_method(fmt::format("-XX:CompileThreshold={} -Dcalls={}", threshold, threshold - 1)));
    EXPECT_TRUE(compiles_library_method(fmt::format("-XX:CompileThreshold={0} -Dcalls={0}", threshold)));
  }
}

TEST_F(StartUp, NeverChangesTheImage) {
  const std::string state = "stat -c '%n %i %y' jdk/lib/server jdk/lib/server/* && cksum $IMAGE";
  const Outcome before = shell(state);
  ASSERT_EQ(before.status, 0) << before;
  EXPECT_EQ(shell("java -Xshare:on -Xmx64m Report memory 2>&1 >/dev/null"), (Outcome{0, ""}));
  EXPECT_EQ(shell(state), before);
}

TEST_F(StartUp, DoesWithoutAMissingImage) { expect_replacement_refused("true", "No such file or directory"); }

TEST_F(StartUp, DoesWithoutATruncatedImage) {
  expect_replacement_refused("head -c 1000000 good >$IMAGE && chmod 444 $IMAGE", "it is not a whole image");
}

TEST_F(StartUp, DoesWithoutTheImageOfTheOtherMode) {
  expect_replacement_refused("ln jdk/lib/server/interpreter.image $IMAGE", "or interpreter flags");
}

TEST_F(StartUp, DoesWithoutAnImageThatAGroupCanWrite) {
  expect_replacement_refused("ln good $IMAGE && chmod g+w $IMAGE", "another user can write it");
}

TEST_F(StartUp, DoesWithoutAnImageThatTheOptionsRuleOut) {
  expect_start_without_image("-XX:-UseSuperinstructions", "or interpreter flags");
  expect_start_without_image("-Xmx8m", "the heap is small");
  for (const std::string name :
       {"java.lang.Integer.IntegerCache.high", "path.separator", "jdk.boot.class.path.append"})
    expect_start_without_image("-D" + name + "=:", "the library reads " + name + " as it boots");
}

TEST_F(StartUp, LeavesAMalformedModuleOptionToTheLibrary) {
  const Outcome outcome = shell("java --add-opens bad Report hello");
  EXPECT_TRUE(outcome.mentions("initialization of boot layer")) << outcome;
}

TEST_F(StartUp, MakesNoImageWithAnOpenedPackage) {
  const Outcome outcome = shell("java -Xshare:dump --add-opens java.base/java.lang=ALL-UNNAMED");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.mentions("jdk.module.addopens.0, which belongs to one process")) << outcome;
}

TEST_F(StartUp, AProgramMaySetTheLibrarysSwitchesItself) {
  EXPECT_EQ(same_either_way("java {} LateSwitches"), "legacy sort: true, generated accessor: true\n");
}

}  // namespace
}  // namespace cortado
