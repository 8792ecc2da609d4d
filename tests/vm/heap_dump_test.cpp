#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/scratch_folder.h"
#include "tests/vm/hprof_file.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

class HeapDump : public testing::Test {
 protected:
  Outcome run_out_of_memory(const std::string& options, const std::string& set_up = "") const {
    return java("-Xmx8m -XX:+HeapDumpOnOutOfMemoryError " + options + " Dumped",
                "cd '" + folder.path() + "'; " + set_up);
  }
  std::string files() const {
    return run_command("ls '" + folder.path() + "' | sed -E 's/[0-9]+/9/'").output;
  }

  // Whether the run printed `report` and went on to its end.
  static testing::AssertionResult goes_on_after(const Outcome& outcome, const std::string& report) {
    const std::string error = "java.lang.OutOfMemoryError: Java heap space\n";
    return testing::AssertionResult(
               outcome.status == 0 &&
               outcome.output.ends_with(report + "\n" + error + error + "class Dumped$Local\n"))
           << outcome;
  }

  ScratchFolder folder;
  std::string file = folder.path() + "/a dump.hprof";
};

void expect_objects_of_program(const HprofFile& dump) {
  EXPECT_TRUE(
      std::ranges::all_of(dump.references, [&](HprofFile::Id id) { return dump.items.contains(id); }));
  const auto& statics = dump.items.at(dump.classes.at("Dumped")).fields;
  EXPECT_EQ(statics.at("answer"), 42U);

  // A reader must find the true path to a class that could be unloaded.
  EXPECT_EQ(statics.at("unloadable"), dump.classes.at("Areas"));
  EXPECT_EQ(std::ranges::count(dump.roots, dump.classes.at("Areas"), &HprofFile::Root::object), 0);
  EXPECT_NE(std::ranges::count(dump.roots, dump.classes.at("java/lang/String"), &HprofFile::Root::object), 0);

  const HprofFile::Item& link = dump.items.at(statics.at("chain"));
  EXPECT_EQ(link.cls, dump.classes.at("Dumped$Link"));
  EXPECT_EQ(link.fields.at("wide"), 0x0102030405060708U);
  EXPECT_EQ(link.fields.at("inherited"), 0xfffeU);
  EXPECT_EQ(std::ranges::count(dump.items, link.cls, [](const auto& entry) { return entry.second.cls; }),
            1000);

  const std::vector<uint64_t>& numbers = dump.items.at(statics.at("numbers")).elements;
  ASSERT_EQ(numbers.size(), 300'000U);
  EXPECT_EQ(numbers.back(), 0x11223344U);
  EXPECT_EQ(dump.items.at(statics.at("mixed")).elements, (std::vector<uint64_t>{statics.at("numbers"), 0}));
}

std::string frame_that_holds_local(const HprofFile& dump) {
  for (const HprofFile::Root& local : dump.roots) {
    if (local.tag != 3 || dump.items.at(local.object).cls != dump.classes.at("Dumped$Local")) continue;
    for (const HprofFile::Root& thread : dump.roots) {
      if (thread.tag == 8 && thread.details[0] == local.details[0])
        return dump.traces.at(thread.details[1]).at(local.details[1]);
    }
  }
  return "none";
}

TEST_F(HeapDump, IsWrittenOnceWhenTheHeapRunsOut) {
  for (const std::string mode : {"-Xint", "-Xcomp"}) {
    std::filesystem::remove(file);
    EXPECT_TRUE(goes_on_after(run_out_of_memory(mode + " '-XX:HeapDumpPath=" + file + "'"), " secs]"));
    const HprofFile dump(file);
    expect_objects_of_program(dump);
    EXPECT_EQ(frame_that_holds_local(dump), "main(Dumped.java:40)") << mode;
  }
}

TEST_F(HeapDump, IsNamedAfterTheProcessByDefaultAndPrecedesAnExit) {
  EXPECT_EQ(run_out_of_memory("-XX:+ExitOnOutOfMemoryError").status, 3);
  EXPECT_EQ(run_out_of_memory("'-XX:HeapDumpPath=" + folder.path() + "'", "cd /; ").status, 0);
  EXPECT_EQ(files(), "java_pid9.hprof\njava_pid9.hprof\n");
}

TEST_F(HeapDump, NeverReplacesAFile) {
  folder.write("taken", "mine");
  EXPECT_TRUE(
      goes_on_after(run_out_of_memory("-XX:HeapDumpPath=taken"), "Unable to create taken: File exists"));
  EXPECT_EQ(std::filesystem::file_size(folder.path() + "/taken"), 4U);
}

TEST_F(HeapDump, AFailedWriteIsReportedAndLeavesNoFile) {
  // The limit leaves room for the code cache, which is a file in memory.
  const Outcome outcome = run_out_of_memory("-XX:ReservedCodeCacheSize=2m -XX:HeapDumpPath=big",
                                            "trap '' XFSZ; prlimit --fsize=3000000 ");
  EXPECT_TRUE(goes_on_after(outcome, "Unable to create big: File too large"));
  EXPECT_EQ(files(), "");
}

TEST_F(HeapDump, TheDiagnosticBeanWritesOneToo) {
  EXPECT_EQ(java("Dumped '" + file + "'"),
            (Outcome{0, "java.io.IOException: File exists\nclass Dumped$Local\n"}));
  const HprofFile dump(file);
  expect_objects_of_program(dump);
  EXPECT_EQ(frame_that_holds_local(dump), "main(Dumped.java:41)");
}

}  // namespace
}  // namespace cortado
