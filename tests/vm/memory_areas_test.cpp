// Each run-time data area obeys its flags, and -XX:+PrintMemoryAreas shows it.
#include <gtest/gtest.h>

#include <sstream>

#include "support/bits.h"
#include "support/os.h"
#include "tests/vm/java_command.h"

namespace cortado {
namespace {

double number_from(const std::string& arguments) {
  const Outcome outcome = java(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome;
  return std::stod(outcome.output);
}

TEST(JvmStack, HasTheSizeThatTheFlagOrTheThreadAsksFor) {
  const double small = number_from("-Xint -Xss1m Areas stack 0");
  EXPECT_NEAR(number_from("-Xint Areas stack 0") / small, 1, 0.01);
  EXPECT_NEAR(number_from("-Xint -Xss4m Areas stack 0") / small, 4, 0.4);
  EXPECT_NEAR(number_from("-Xint -Xss4m Areas stack 2097152") / small, 2, 0.2);
}

TEST(JvmStack, ThatCannotBeReservedGivesAnError) {
  const Outcome outcome = java(fmt::format("Areas stack {}", int64_t{1} << 50));
  EXPECT_TRUE(outcome.mentions("OutOfMemoryError: unable to create native thread")) << outcome;
}

TEST(NativeMethodStack, HasRoomUntilTheErrorInEveryTier) {
  for (const std::string mode : {"-Xint", "-Xmixed", "-Xcomp"}) {
    EXPECT_EQ(java(mode + " Areas native '" CORTADO_TEST_LIBRARY "'"),
              (Outcome{0, "overflowed, then wrote 16 pages\n"}))
        << mode;
  }
}

TEST(DirectMemory, EndsAtItsLimitAndIsFreedWithItsBuffers) {
  EXPECT_EQ(java("-XX:MaxDirectMemorySize=5m Areas direct"), (Outcome{0, "5 then 5\n"}));
}

TEST(HeapFlags, TheDefaultLimitIsAQuarterOfWhatTheProcessMayUse) {
  const auto quarter = static_cast<double>(std::min<uint64_t>(physical_memory() / 4, 31 * GiB));
  EXPECT_NEAR(number_from("Areas max") / quarter, 1, 0.02);
  EXPECT_NEAR(number_from("-XX:MaxRAM=1g Areas max") / (256 * MiB), 1, 0.02);
}

TEST(HeapFlags, RatiosDivideTheHeap) {
  EXPECT_NEAR(number_from("-Xms32m -Xmx32m -XX:NewRatio=3 Areas young") / MiB, 8, 0.1);
  EXPECT_NEAR(number_from("-Xms32m -Xmx32m -XX:NewRatio=7 Areas young") / MiB, 4, 0.1);
  EXPECT_NEAR(number_from("-Xmn20m Areas survivors") / MiB, 4, 0.1);
  EXPECT_NEAR(number_from("-Xmn20m -XX:SurvivorRatio=2 Areas survivors") / MiB, 10, 0.1);
}

TEST(HeapFlags, TheTenuringThresholdDelaysPromotion) {
  EXPECT_EQ(number_from("-Xmn64m -XX:MaxTenuringThreshold=0 Areas tenuring"), 1);
  EXPECT_EQ(number_from("-Xmn64m -XX:MaxTenuringThreshold=1 Areas tenuring"), 2);
}

struct Row {
  int64_t used = -1;
  int64_t committed = -1;
  std::string limit;
};

Row row_of(const Outcome& report, const std::string& name) {
  constexpr size_t kNameWidth = 32;
  Row row;
  char unit = 0;
  const size_t start = report.output.find("\n" + name);
  if (start == std::string::npos) return row;
  std::istringstream(report.output.substr(start + kNameWidth)) >> row.used >> unit >> row.committed >> unit >>
      row.limit;
  return row;
}

TEST(PrintMemoryAreas, ShowsEachAreaAtExit) {
  const Outcome report = java(
      "-XX:+PrintMemoryAreas -Xmn20m -XX:MaxDirectMemorySize=7m -XX:MaxMetaspaceSize=50m "
      "-XX:ReservedCodeCacheSize=30m Areas hold");
  SCOPED_TRACE(report.output);
  for (const char* name :
       {"Stacks", "Heap: eden", "Metaspace", "Code cache", "String pool", "Symbols", "Direct memory"}) {
    EXPECT_GT(row_of(report, name).used, 0) << name;
    EXPECT_GE(row_of(report, name).committed, row_of(report, name).used) << name;
  }
  EXPECT_GE(row_of(report, "Heap: eden").used, 2048);
  EXPECT_EQ(row_of(report, "Heap: survivors").committed, 4096);
  EXPECT_EQ(row_of(report, "Heap: old").used, 0);
  EXPECT_EQ(row_of(report, "Metaspace").limit, "51200K");
  EXPECT_EQ(row_of(report, "Code cache").limit, "30720K");
  EXPECT_EQ(row_of(report, "Direct memory").used, 3072);
  EXPECT_EQ(row_of(report, "Direct memory").limit, "7168K");
}

}  // namespace
}  // namespace cortado
