#include "support/result.h"

#include <gtest/gtest.h>

#include <memory>

namespace cortado {
namespace {

static_assert(std::is_trivially_copyable_v<Result<int*>> && sizeof(Result<int*>) == 16);

Result<int> halve(int value) {
  if (value % 2 != 0) return Thrown{};
  return value / 2;
}

Result<void> count_halvings(int value, int& steps) {
  value = TRY(halve(TRY(halve(value))));
  steps += 2;
  TRY(halve(value));
  ++steps;
  return {};
}

Result<long> widened(int value) {
  int steps = 0;
  TRY(count_halvings(value, steps));
  return halve(value);
}

TEST(Result, TryReturnsAtTheFirstFailure) {
  for (const auto& [value, expected_steps] : {std::pair{1, 0}, {2, 0}, {4, 2}, {8, 3}}) {
    int steps = 0;
    EXPECT_EQ(count_halvings(value, steps).ok(), expected_steps == 3);
    EXPECT_EQ(steps, expected_steps);
  }
}

TEST(Result, ConvertsItsValue) {
  EXPECT_EQ(widened(8).value(), 4L);
  EXPECT_FALSE(widened(4).ok());
  EXPECT_FALSE(Result<long>(halve(1)).ok());
  EXPECT_EQ(Result<int*>(nullptr).value(), nullptr);
}

TEST(Result, FalseIsAValueAndNotAFailure) { EXPECT_TRUE(Result<bool>(false).ok()); }

TEST(Result, CarriesMoveOnlyValues) {
  const auto unwrap = []() -> Result<int> {
    return *TRY(Result<std::unique_ptr<int>>(std::make_unique<int>(7)));
  };
  EXPECT_EQ(unwrap().value(), 7);
}

}  // namespace
}  // namespace cortado
