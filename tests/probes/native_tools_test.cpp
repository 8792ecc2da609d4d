// What perf and gdb are told of generated code.
#include <gtest/gtest.h>

#include <cstring>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

TEST(NativeTools, GdbNamesCompiledMethodsAndReachesTheLauncher) {
  const Outcome outcome = java(
      "-XX:+GdbJit -XX:-Inline -XX:CompileCommand=compileonly,Halts::inner "
      "-XX:CompileCommand=compileonly,Halts::outer Halts",
      "gdb -nx -q -batch -ex 'set breakpoint pending on' -ex 'break JVM_Halt' -ex run -ex backtrace --args ");
  size_t position = outcome.output.find("#0 ");
  for (const char* frame : {"JVM_Halt", " in interpreter ()", " in Halts.inner ()", " in Halts.outer ()",
                            " in interpreter ()", "call_java", "libjli.so"}) {
    position = outcome.output.find(frame, position);
    ASSERT_NE(position, std::string::npos) << frame << "\n" << outcome;
  }
}

TEST(NativeTools, ThePerfMapNamesCompiledMethods) {
  const Outcome outcome = java("-XX:+PerfMap Halts & wait; cat /tmp/perf-$!.map; rm /tmp/perf-$!.map");
  EXPECT_TRUE(outcome.mentions(" Halts.main\n")) << outcome;
  EXPECT_TRUE(outcome.mentions(" interpreter: "));
}

TEST(NativeTools, TheJitDumpHasWholeRecordsWithLinesBeforeCode) {
  const ScratchFolder folder;
  const Outcome outcome = java(
      "-XX:+JitDump -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,Halts::outer Halts && cat "
      "jit-*.dump",
      "cd '" + folder.path() + "' && ");
  const std::string& dump = outcome.output;
  const auto word_at = [&](size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, &dump.at(offset + 3) - 3, sizeof word);
    return word;
  };
  ASSERT_EQ(word_at(0), 0x4a695444U);
  size_t record = word_at(8);
  for (; word_at(record) == 0; record += word_at(record + 4)) {
  }
  constexpr size_t kFirstEntry = 32;
  ASSERT_EQ(word_at(record), 2U);
  EXPECT_EQ(word_at(record + kFirstEntry + 8), 9U);
  EXPECT_STREQ(&dump[record + kFirstEntry + 16], "Halts.java");
  record += word_at(record + 4);
  constexpr size_t kName = 56;
  EXPECT_STREQ(&dump[record + kName], "Halts.outer");
  while (record < dump.size()) record += word_at(record + 4);
  EXPECT_EQ(record, dump.size());
}

}  // namespace
}  // namespace cortado
