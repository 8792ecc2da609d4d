#include "support/compile_commands.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace cortado {
namespace {

constexpr MethodName kCharAt{"java/lang/String", "charAt", "(I)C"};

bool excludes_char_at(std::string_view line) {
  CompileCommands commands;
  EXPECT_EQ(commands.add(line), std::nullopt) << line;
  return commands.forbids_compiling(kCharAt);
}

TEST(CompileCommands, AcceptsEachOfHotSpotsSpellings) {
  for (const char* line :
       {"exclude,java/lang/String.charAt", "exclude java.lang.String::charAt",
        "exclude java/lang/String charAt", "Exclude,java/lang/String,charAt",
        "exclude,java/lang/String.charAt(I)C", "exclude,java/lang/String.charAt (I", "exclude,*.*",
        "exclude,*String.char*", "exclude,*lang*::*At", "  exclude\tjava.lang.*::charAt\r"}) {
    EXPECT_TRUE(excludes_char_at(line)) << line;
  }
}

TEST(CompileCommands, MatchesWholeNames) {
  for (const char* line : {"exclude,String.charAt", "exclude,java/lang/String.char", "exclude,*.charAt(J)",
                           "exclude,*lang.*", "# exclude,*.*", "dontinline,*.*"}) {
    EXPECT_FALSE(excludes_char_at(line)) << line;
  }
}

TEST(CompileCommands, CompileOnlyForbidsAllElse) {
  EXPECT_TRUE(excludes_char_at("compileonly,*.length"));
  EXPECT_FALSE(excludes_char_at("compileonly,*.charAt"));
}

TEST(CompileCommands, EchoesUntilQuiet) {
  CompileCommands commands;
  for (const char* line : {"blackhole,some/fake/Class.method", "quiet", "inline,a.b"})
    ASSERT_EQ(commands.add(line), std::nullopt);
  EXPECT_EQ(commands.echoes, std::vector<std::string>{
                                 "CompileCommand: blackhole some/fake/Class.method bool blackhole = true"});
}

TEST(CompileCommands, NamesWhatIsWrong) {
  CompileCommands commands;
  EXPECT_EQ(commands.add("exclud,a.b"), "Unrecognized compile command 'exclud'. Did you mean 'exclude'?");
  EXPECT_EQ(commands.add("exclude,a*b.c"),
            "Invalid compile command 'exclude,a*b.c': * may only start or end a name");
  EXPECT_EQ(commands.add("exclude,Foo"),
            "Invalid compile command 'exclude,Foo': expected Class.method or Class::method");
  EXPECT_EQ(commands.add_file("no such file"), "Cannot read the compile command file no such file");
}

TEST(CompileCommands, ReadsAFileAsWindowsSavesIt) {
  const ScratchFolder folder;
  const std::string path =
      folder.write("my hints", "\xef\xbb\xbfquiet\r\n\r\n# Why.\rdontinline,*.charAt\r\ninline");
  CompileCommands commands;
  EXPECT_EQ(commands.add_file(path),
            path + ":4: Invalid compile command 'inline': expected Class.method or Class::method");
  EXPECT_TRUE(commands.applies(CompileCommand::kDontInline, kCharAt));
  EXPECT_TRUE(commands.echoes.empty());
}

TEST(MethodPattern, MatchesWithoutACommand) {
  MethodPattern pattern;
  ASSERT_EQ(pattern.parse("p.C::get*(I"), std::nullopt);
  EXPECT_TRUE(pattern.matches({"p/C", "getAll", "(I)V"}));
  EXPECT_FALSE(pattern.matches({"p/C", "getAll", "(J)V"}));
  EXPECT_EQ(pattern.parse("get"), "expected Class.method or Class::method");
}

}  // namespace
}  // namespace cortado
