#include "object/value.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

TEST(Value, LoadsWidenToAZeroExtendedInt) {
  const uint64_t ones = UINT64_MAX;
  EXPECT_EQ(load_value(&ones, BasicType::kByte).bits(), 0xffffffffU);
  EXPECT_EQ(load_value(&ones, BasicType::kShort).bits(), 0xffffffffU);
  EXPECT_EQ(load_value(&ones, BasicType::kChar).bits(), 0xffffU);
  EXPECT_EQ(load_value(&ones, BasicType::kReference).bits(), 0xffffffffU);
  EXPECT_EQ(load_value(&ones, BasicType::kDouble).bits(), UINT64_MAX);
}

TEST(Value, StoresWriteOnlyTheirOwnBits) {
  const auto stored = [](BasicType type) {
    uint64_t memory = 0;
    store_value(&memory, type, Value::from_bits(UINT64_MAX));
    return memory;
  };
  EXPECT_EQ(stored(BasicType::kBoolean), 1U);
  EXPECT_EQ(stored(BasicType::kByte), 0xffU);
  EXPECT_EQ(stored(BasicType::kChar), 0xffffU);
  EXPECT_EQ(stored(BasicType::kFloat), 0xffffffffU);
  EXPECT_EQ(stored(BasicType::kLong), UINT64_MAX);
}

}  // namespace
}  // namespace cortado
