#include "interp/handler_table.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

Run numbered_run(uint32_t number) {
  Run run;
  run.length = Run::kLongest;
  run.forwarded = {static_cast<uint8_t>(number), static_cast<uint8_t>(number >> 8), 0};
  return run;
}

TEST(HandlerTable, FindsNothingAtFirst) { EXPECT_EQ(HandlerTable().find(numbered_run(1)), 0); }

TEST(HandlerTable, FindsWhatWasAddedAndNothingElseAsItGrows) {
  constexpr uint32_t kCount = 5000;
  HandlerTable table;
  for (uint32_t number = 1; number <= kCount; ++number) {
    ASSERT_EQ(table.find(numbered_run(number)), 0);
    table.add(numbered_run(number), number);
  }
  ASSERT_EQ(table.entries().size(), kCount);
  for (uint32_t number = 1; number <= kCount; ++number) {
    ASSERT_EQ(table.find(numbered_run(number)), number);
    ASSERT_EQ(table.entries()[number - 1].handler, number);
  }
}

TEST(HandlerTable, StaysInPlaceWithinItsReserve) {
  constexpr uint32_t kRoom = 4000;
  HandlerTable table;
  table.add(numbered_run(1), 1);
  table.reserve(kRoom);
  const HandlerTable::Entry* first = table.entries().data();
  for (uint32_t number = 2; number <= kRoom; ++number) table.add(numbered_run(number), number);
  EXPECT_EQ(table.entries().data(), first);
  EXPECT_EQ(table.find(numbered_run(1)), 1);
}

}  // namespace
}  // namespace cortado
