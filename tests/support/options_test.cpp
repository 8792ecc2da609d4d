#include "support/options.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

using Strings = std::vector<std::string>;

struct Parsed {
  explicit Parsed(const std::vector<std::string_view>& arguments, OptionSources sources = {}) {
    sources.arguments = arguments;
    error = parse_options(sources, options, flags).value_or("");
  }

  Strings properties() const {
    Strings lines;
    for (const auto& [name, value] : options.properties)
      lines.push_back(std::string(name).append("=").append(value));
    return lines;
  }

  Options options;
  Flags flags;
  std::string error;
};

TEST(Options, APropertyKeepsItsLastValue) {
  EXPECT_EQ(Parsed({"-Da=1", "-Db", "-Da=x=y"}).properties(), (Strings{"a=x=y", "b="}));
}

TEST(Options, TheLaunchersOwnAreNotInputArguments) {
  const Parsed parsed({"-Djava.class.path=.", "-Xint", "-Dsun.java.command=Main",
                       "-Dsun.java.launcher=SUN_STANDARD", "exit", "-Dk=v"});
  EXPECT_EQ(parsed.options.input_arguments, (Strings{"-Xint", "-Dk=v"}));
}

TEST(Options, ModuleOptionsBecomeNumberedProperties) {
  const Parsed parsed({"--add-opens=a/p=b", "--module-path=w", "-Djdk.module.addopens.7=x",
                       "--add-opens=c/q=d", "--patch-module=m=x:y", "-Djdk.module.main=m"});
  EXPECT_EQ(parsed.properties(),
            (Strings{"jdk.module.addopens.0=a/p=b", "jdk.module.path=w", "jdk.module.addopens.1=c/q=d",
                     "jdk.module.patch.0=m=x:y", "jdk.module.main=m"}));
  EXPECT_EQ(parsed.options.module_patches[0].path, "x:y");
  EXPECT_EQ(parsed.options.notices.size(), 1U);
}

TEST(Options, SizesSetFlags) {
  const Parsed parsed({"-Xms8m", "-Xmx1g", "-Xmn4m", "-Xss262145", "-XX:MaxDirectMemorySize=1k"});
  EXPECT_EQ(parsed.flags.InitialHeapSize, 8 * MiB);
  EXPECT_EQ(parsed.flags.MaxHeapSize, 1 * GiB);
  EXPECT_EQ(parsed.flags.NewSize, 4 * MiB);
  EXPECT_EQ(parsed.flags.MaxNewSize, 4 * MiB);
  EXPECT_EQ(parsed.flags.ThreadStackSize, 257U);
  EXPECT_EQ(parsed.properties(), Strings{"sun.nio.MaxDirectMemorySize=1024"});
}

TEST(Options, TheLastModeWins) {
  EXPECT_FALSE(Parsed({"-Xcomp", "-Xint"}).flags.UseCompiler);
  EXPECT_TRUE(Parsed({"-Xint", "-Xcomp"}).flags.CompileAtFirstCall);
  EXPECT_FALSE(Parsed({"-Xcomp", "-XX:TieredStopAtLevel=0"}).flags.CompileAtFirstCall);
  EXPECT_FALSE(Parsed({"-Xverify:none"}).flags.BytecodeVerificationRemote);
}

TEST(Options, SwitchesAndPaths) {
  const Options options =
      Parsed({"--enable-preview", "-Xrs", "-Xhelp", "-Xbootclasspath/a:a:b", "-Xbootclasspath/a:c"}).options;
  EXPECT_TRUE(options.enable_preview && options.reduce_signal_usage && options.help_requested);
  EXPECT_EQ(options.boot_class_path_append, (Strings{"a", "b", "c"}));
}

TEST(Options, TheMostSpecificAssertionDirectiveDecides) {
  const Options options = Parsed({"-ea:p.q.C", "-da:p.q...", "-ea:p...", "-ea:...", "-esa"}).options;
  EXPECT_TRUE(options.assertions_enabled("p.q.C", false));
  EXPECT_FALSE(options.assertions_enabled("p.q.r.D", false));
  EXPECT_TRUE(options.assertions_enabled("p.qr.D", false));
  EXPECT_TRUE(options.assertions_enabled("Main", false));
  EXPECT_FALSE(options.assertions_enabled("other.C", false));
  EXPECT_TRUE(options.assertions_enabled("other.C", true));
  EXPECT_FALSE(Parsed({"-ea"}).options.assertions_enabled("java.util.List", true));
}

TEST(Options, TheEnvironmentComesBeforeAndAfter) {
  const Parsed parsed(
      {"-Da=2", "-Db=2"},
      {.arguments = {}, .java_tool_options = " -Da=1  -Dq='x \"y'z", .java_options = "-Db=3"});
  EXPECT_EQ(parsed.properties(), (Strings{"a=2", "q=x \"yz", "b=3"}));
  EXPECT_EQ(parsed.options.notices[1], "Picked up _JAVA_OPTIONS: -Db=3");
  EXPECT_EQ(Parsed({}, {.arguments = {}, .java_options = "-Da='"}).error, "Unmatched quote in _JAVA_OPTIONS");
}

TEST(Options, HotSpotsTuningFlagsGiveANotice) {
  const Parsed parsed(
      {"-XX:+UnlockDiagnosticVMOptions", "-XX:+TieredCompilation", "-Xshare:auto", "-XX:+UseG1GC"});
  EXPECT_EQ(parsed.error, "");
  EXPECT_EQ(parsed.options.notices,
            Strings{"Cortado ignores -XX:+UseG1GC: its own generational stop-the-world collector is used"});
  EXPECT_EQ(Parsed({"-XX:-TieredCompilation"}).options.notices.size(), 1U);
}

TEST(Options, APercentageMayHaveAFraction) {
  EXPECT_EQ(Parsed({"-XX:MaxRAMPercentage=12.5"}).flags.MaxRAMPercentage, 12.5);
  for (const std::string text : {"", "101", "-1", "nan", "75%"}) {
    EXPECT_EQ(Parsed({"-XX:MaxRAMPercentage=" + text}).error,
              "MaxRAMPercentage needs a number from 0 to 100, not '" + text + "'");
  }
}

TEST(Options, AnOptionsFileIsReadInItsPlace) {
  const ScratchFolder folder;
  const std::string option = "-XX:VMOptionsFile=" + folder.write("options", "-Da=2\r\n-Db='x y' -Dc=2\n");
  EXPECT_EQ(Parsed({"-Da=1", option, "-Dc=3"}).properties(), (Strings{"a=2", "b=x y", "c=3"}));
  folder.write("options", option);
  EXPECT_TRUE(Parsed({option}).error.ends_with("names another"));
  EXPECT_TRUE(Parsed({option + ".absent"}).error.starts_with("Could not open options file"));
}

TEST(Options, AWrongOptionSaysWhy) {
  EXPECT_EQ(Parsed({"-XX:+UseG1Gc"}).error, "Unrecognized VM option 'UseG1Gc'. Did you mean 'UseG1GC'?");
  EXPECT_EQ(Parsed({"-Xitn"}).error, "Unrecognized option: -Xitn. Did you mean '-Xint'?");
  EXPECT_EQ(Parsed({"--add-open=a/b=c"}).error,
            "Unrecognized option: --add-open=a/b=c. Did you mean '--add-opens='?");
  EXPECT_EQ(Parsed({"-Xmxbig"}).error, "Invalid option -Xmxbig: MaxHeapSize needs a size, not 'big'");
  EXPECT_EQ(Parsed({"-Xmx0"}).error, "Invalid maximum heap size: -Xmx0");
  EXPECT_TRUE(Parsed({"-Xmx512"}).error.starts_with("Too small maximum heap"));
  EXPECT_TRUE(Parsed({"-Xms2g", "-Xmx1g"}).error.starts_with("Initial heap size (-Xms)"));
  EXPECT_TRUE(Parsed({"-Xss2g"}).error.starts_with("Invalid thread stack size"));
  EXPECT_TRUE(Parsed({"--patch-module=m"}).error.starts_with("Missing '='"));
  EXPECT_TRUE(Parsed({"-javaagent:a.jar"}).error.starts_with("-javaagent:a.jar is not supported"));
}

TEST(Options, IgnoringUnknownOptionsStillChecksKnownOnes) {
  EXPECT_EQ(Parsed({"-XX:+Unheard", "-Xunheard", "-XX:+IgnoreUnrecognizedVMOptions"}).error, "");
  EXPECT_NE(Parsed({"-XX:+IgnoreUnrecognizedVMOptions", "-XX:NewRatio=0"}).error, "");
}

TEST(Options, TheHelpCoversOptionsAndFlags) {
  const std::string help = options_help();
  EXPECT_NE(help.find("  -Xmx<size>\n"), std::string::npos);
  EXPECT_NE(help.find("  -XX:+UseTLAB\n"), std::string::npos);
}

}  // namespace
}  // namespace cortado
