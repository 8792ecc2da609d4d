#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

// Each number becomes a 9, and each address an x.
std::string shape_of(const std::string& arguments) {
  return java("-Xmx32m -Xmn10m " + arguments +
              " Areas collect | sed -E 's/0x[0-9a-f]+/x/g; s/ +[0-9]+%/ 9%/; s/[0-9]+/9/g'")
      .output;
}

TEST(GcLog, HasALineForEachPause) {
  const std::string expected =
      "[9.9s][info][gc] Using Serial\n"
      "[9.9s][info][gc] GC(9) Pause Young (Allocation Failure) 9M->9M(9M) 9.9ms\n"
      "[9.9s][info][gc] GC(9) Pause Full (System.gc()) 9M->9M(9M) 9.9ms\n";
  for (const char* option : {"-Xlog:gc", "-verbose:gc", "-XX:+PrintGC"})
    EXPECT_EQ(shape_of(option), expected);
}

TEST(GcLog, DetailsHaveTheShapeOfTheSerialCollectors) {
  const std::string spaces =
      "[gc,heap     ] GC(9) DefNew: 9K(9K)->9K(9K) Eden: 9K(9K)->9K(9K) From: 9K(9K)->9K(9K)\n"
      "[gc,heap     ] GC(9) Tenured: 9K(9K)->9K(9K)\n"
      "[gc,metaspace] GC(9) Metaspace: 9K(9K)->9K(9K) NonClass: 9K(9K)->9K(9K) Class: 9K(9K)->9K(9K)\n";
  const std::string expected =
      "[gc,start    ] GC(9) Pause Full (System.gc())\n"
      "[gc,phases   ] GC(9) Phase 9: Mark live objects 9.9ms\n"
      "[gc,phases   ] GC(9) Phase 9: Move objects 9.9ms\n" +
      spaces +
      "[gc          ] GC(9) Pause Full (System.gc()) 9M->9M(9M) 9.9ms\n"
      "[gc,cpu      ] GC(9) User=9.9s Sys=9.9s Real=9.9s\n"
      "[gc,heap,exit] Heap\n"
      "[gc,heap,exit]  def new generation   total 9K, used 9K\n"
      "[gc,heap,exit]   eden space 9K, 9% used [x, x, x)\n";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, expected, shape_of("'-Xlog:gc*::tags'"));
}

TEST(GcLog, CountsOneSurvivorSpace) {
  const Outcome log = java("-Xmx32m -Xmn10m -Xlog:gc+heap Areas collect");
  EXPECT_TRUE(log.mentions("K(9216K) Eden: ") && log.mentions("K(8192K)->0K(8192K) From: 0K(1024K)->"))
      << log;
}

TEST(GcLog, TheOldFlagsWriteDetailsToTheFileAlone) {
  const ScratchFolder folder;
  const std::string file = "'" + folder.path() + "/a: b.log'";
  EXPECT_EQ(java("-XX:+PrintGCDetails -Xloggc:" + file + " Areas collect"), (Outcome{0, ""}));
  EXPECT_EQ(run_command("grep -c -e 'Using Serial' -e 'Max Capacity' " + file), (Outcome{0, "2\n"}));
}

}  // namespace
}  // namespace cortado
