#include "tests/launcher/shell_test.h"

namespace cortado {
namespace {

class CommandLine : public ShellTest {
 protected:
  void write_jar(const std::string& arguments) const {
    ASSERT_EQ(shell("java WriteJar " + arguments), (Outcome{0, ""}));
  }
};

TEST_F(CommandLine, RunsJarsOfEveryLayout) {
  write_jar("zip64.jar 66000 Echo.class 'Main-Class: Echo'");
  write_jar("versions.jar 0 META-INF/versions/11/Echo.class 'Main-Class: Echo' 'Multi-Release: true'");
  write_jar("thin.jar 0 unused 'Main-Class: Echo' 'Class-Path: versions.jar'");
  for (const std::string jar : {"zip64.jar", "versions.jar", "thin.jar"}) {
    EXPECT_EQ(shell("java -jar " + jar + " a b"), prints("a|b")) << jar;
  }
}

TEST_F(CommandLine, ReportsAJarThatCannotRun) {
  write_jar("app.jar 0 Echo.class 'Manifest-Version: 1.0'");
  EXPECT_TRUE(fails_naming(shell("java -jar app.jar"), "no main manifest attribute"));
  EXPECT_TRUE(
      fails_naming(shell("truncate -s 200 app.jar && java -jar app.jar"), "Invalid or corrupt jarfile"));
}

TEST_F(CommandLine, ExpandsAWildcardUnderANonAsciiPath) {
  write_jar("app.jar 0 Echo.class");
  EXPECT_EQ(shell("mkdir 'é ü' && mv app.jar 'é ü' && java -cp 'é ü/*' Echo ß"), prints("ß"));
  EXPECT_EQ(shell("java -Dp=é Probe property p"), prints("é"));
}

TEST_F(CommandLine, ReadsOptionsFromFilesAndTheEnvironment) {
  folder.write("arguments", "# A comment\r\n-Dp=\"a b\"\r\nProbe property\r\n");
  EXPECT_EQ(shell("java @arguments p"), prints("a b"));
  EXPECT_EQ(shell("JAVA_TOOL_OPTIONS=-Dp=1 java Probe property p"),
            prints("Picked up JAVA_TOOL_OPTIONS: -Dp=1\n1"));
  EXPECT_EQ(shell("JDK_JAVA_OPTIONS=-ea java Probe assertions"),
            prints("NOTE: Picked up JDK_JAVA_OPTIONS: -ea\ntrue"));
  EXPECT_EQ(shell("java Probe assertions"), prints("false"));
}

TEST_F(CommandLine, RunsSourceFilesAndModules) {
  folder.write("module-info.java", "module m {}");
  folder.write("Main.java", R"(package p; public class Main {
      public static void main(String[] args) { System.out.println(Main.class.getModule().getName()); } })");
  EXPECT_EQ(shell("java Main.java"), prints("null"));
  EXPECT_EQ(shell("javac -d modules/m *.java && java -p modules -m m/p.Main"), prints("m"));
  EXPECT_TRUE(fails_naming(shell("java -p modules -m absent/p.Main"), "Module absent not found"));
}

TEST_F(CommandLine, NamesTheVmAndTheClassesThatItLoads) {
  EXPECT_TRUE(shell("java -version 2>&1 >/dev/null").mentions("Cortado"));
  EXPECT_TRUE(shell("java --version 2>/dev/null").mentions("Cortado"));
  EXPECT_TRUE(shell("java -verbose:class Echo").mentions("[class,load] Echo source: file:"));
}

TEST_F(CommandLine, TheStatusSaysHowTheProgramEnded) {
  EXPECT_EQ(shell("java Probe exit 42"), (Outcome{42, ""}));
  EXPECT_TRUE(fails_naming(shell("java Probe throw"), "IllegalStateException: uncaught"));
  EXPECT_TRUE(fails_naming(shell("java -Xmx16m Probe allocate"), "OutOfMemoryError"));
  EXPECT_EQ(shell("java -Xmx16m -XX:+ExitOnOutOfMemoryError Probe allocate"),
            (Outcome{3, "Terminating due to java.lang.OutOfMemoryError: Java heap space\n"}));
}

TEST_F(CommandLine, RefusesAgentsAndFlightRecordingsByName) {
  for (const std::string option :
       {"-javaagent:a.jar", "-agentlib:a", "-agentpath:a.so", "-XX:StartFlightRecording"}) {
    EXPECT_TRUE(fails_naming(shell("java " + option + " Echo"), option + " is not supported"));
  }
}

TEST_F(CommandLine, TakesTheOldSpellingOfTheCollectionLog) {
  EXPECT_EQ(shell("java -Xloggc:log -XX:StressGcEvery=2000 Echo a && grep -q -F '[gc]' log"), prints("a"));
}

TEST_F(CommandLine, OpensMoreFilesThanTheSoftLimit) {
  EXPECT_EQ(shell("ulimit -S -n 64 && java Probe open 200"), prints("200"));
  EXPECT_TRUE(
      fails_naming(shell("ulimit -S -n 64 && java -XX:-MaxFDLimit Probe open 200"), "Too many open files"));
}

TEST_F(CommandLine, JshellRunsSnippetsWithTheirOptions) {
  folder.write("snippets", R"(System.out.println(Class.forName("Echo") + System.getProperty("p"))
/exit
)");
  const Outcome outcome = shell(
      "mkdir lib && mv *.class lib && jshell -J-Djava.util.prefs.userRoot=. --class-path lib -R-Dp=! "
      "snippets");
  EXPECT_TRUE(outcome.status == 0 && outcome.mentions("class Echo!\n")) << outcome;
}

}  // namespace
}  // namespace cortado
