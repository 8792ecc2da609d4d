// From the words of a command line to a program that can run.
#include "lab/program.h"

#include <gmock/gmock.h>

#include "lab/command_line.h"
#include "lab/java_options.h"
#include "lab/source_file.h"
#include "tests/lab/lab_fixture.h"

namespace cortado::lab {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

TEST(JavaOptions, WordsSplitAsInAnArgumentFile) {
  EXPECT_EQ(split_words(" a\t'b c'd \"e\\\"\\n\" # f g\n'' h\\i"), (Words{"a", "b cd", "e\"\n", "", "h\\i"}));
  EXPECT_EQ(split_words("\"a:\\\n    b\" 'open\nc"), (Words{"a:b", "open", "c"}));
  const Words awkward = {"a b", "", "it's", "\"\\", "#1", "-Xint"};
  EXPECT_EQ(split_words(join_words(awkward)), awkward);
}

TEST(Setting, IsALauncherWithFlagsOrFlagsOfCortado) {
  const Setting other = parse_setting("'/a b/java' -Xint");
  EXPECT_EQ(other.launcher, "/a b/java");
  EXPECT_EQ(other.flags, Words{"-Xint"});
  EXPECT_FALSE(other.is_cortado());
  EXPECT_TRUE(parse_setting("-Xmn8m -Xint").is_cortado());
  EXPECT_THAT(refusal_of([] { parse_setting(" "); }), HasSubstr("empty"));
}

class LabCommandLine : public testing::Test {
 protected:
  Words parse(const std::string& line) {
    return parse_command_line("try", "", options, split_words(line)).program;
  }

  double budget = 0;
  bool json = false;
  Words others;
  std::string pattern;
  std::vector<Option> options = {
      {"--budget", "S", "", &budget}, {"--json", "", "", &json}, {"--with", "J", "", &others}};
};

TEST_F(LabCommandLine, OurOptionsEndAtTheMainClass) {
  EXPECT_EQ(parse("--with -Xint -cp --json --budget=2 --with 'a b' -Dx Main --budget 3 --help @x"),
            split_words("-cp --json -Dx Main --budget 3 --help @x"));
  EXPECT_EQ(budget, 2);
  EXPECT_EQ(others, (Words{"-Xint", "a b"}));
  EXPECT_EQ(parse("-jar a.jar --json"), split_words("-jar a.jar --json"));
  EXPECT_FALSE(json);
}

TEST_F(LabCommandLine, APositionalComesBeforeTheProgram) {
  options.push_back({"pattern", "", "", &pattern});
  EXPECT_EQ(parse("--with x Foo.bar --json Foo.java"), Words{"Foo.java"});
  EXPECT_EQ(pattern, "Foo.bar");
  EXPECT_THAT(refusal_of([&] { parse("-jar a.jar"); }), HasSubstr("pattern is required"));
}

TEST_F(LabCommandLine, AnArgumentFileMayHoldTheMainClass) {
  const ScratchFolder folder;
  EXPECT_EQ(parse("@" + folder.write("options", "-cp 'a b'\nMain") + " --json"),
            (Words{"-cp", "a b", "Main", "--json"}));
  EXPECT_FALSE(json);
}

TEST_F(LabCommandLine, RefusalsNameTheCause) {
  for (const auto& [line, cause] :
       std::vector<std::pair<std::string, std::string>>{{"--bugdet 1 Main", "--bugdet is an option neither"},
                                                        {"--budget", "--budget needs a value"},
                                                        {"--budget -1 Main", "negative"},
                                                        {"--budget nan Main", "not finite"},
                                                        {"--budget soon Main", "soon"},
                                                        {"-cp", "-cp needs a value"},
                                                        {"@absent", "cannot read absent"}})
    EXPECT_THAT(refusal_of([this, &words = line] { parse(words); }), HasSubstr(cause));
}

TEST(Program, ASettingsFlagsComeLastAmongTheOptions) {
  const Setting setting = {"", "java", {"-Xmx2g"}};
  const auto line = [&](const char* text) {
    return join_words(parse_program(split_words(text)).command_line(setting));
  };
  EXPECT_EQ(line("-Xmx1g --class-path a Main -cp b"), "java -cp a -Xmx1g -Xmx2g Main -cp b");
  EXPECT_EQ(line("-p mods --module=m/a.B x"), "java --module-path=mods -Xmx2g -m m/a.B x");
  EXPECT_EQ(parse_program({"-cp", "a", "-jar", "b.jar"}).effective_class_path(), "b.jar");
  EXPECT_THAT(refusal_of([&] { line("-Xint"); }), HasSubstr("no program"));
  EXPECT_THAT(refusal_of([&] { line("-jar"); }), HasSubstr("-jar needs a value"));
}

TEST(SourceFile, TheOutlineSkipsCommentsLiteralsAndNestedClasses) {
  const SourceOutline outline = outline_of(R"java(/* class A */ package a . record; // class B
      import java.util.*;
      @Note(type = C.class, text = "\" class D", brace = '{') final class First { public class Inner { String s = """
          "}" """; } }
      public record Second(int x) {})java");
  EXPECT_EQ(outline.main_class, "a.record.First");
  EXPECT_EQ(outline.public_class, "Second");
  EXPECT_EQ(outline_of("// class A").main_class, "");
}

TEST(SourceFile, IsCompiledUnderAnyNameAndThenRemoved) {
  const ScratchFolder folder;
  const std::string path = folder.write("a b/not-its-name.java", R"(package p;
      public class Hello { public static void main(String[] a) { System.out.print(a[0]); } })");
  std::string classes;
  {
    const Program program = prepare_program({path, "x y"});
    classes = program.compiled_classes->path();
    EXPECT_EQ(program.source_file, path);
    EXPECT_EQ(program.run(cortado_setting("")).output, "x y");
  }
  EXPECT_FALSE(std::filesystem::exists(classes));
}

TEST(SourceFile, AnErrorOfJavacNamesTheUsersFile) {
  const ScratchFolder folder;
  const std::string path = folder.write("Bad.java", "class Bad {\n int x = ; }");
  EXPECT_THAT(refusal_of([&] { prepare_program({path}); }), HasSubstr(path + ":2: error"));
}

}  // namespace
}  // namespace cortado::lab
