#include "runtime/loading/field_layout.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "support/bits.h"

namespace cortado {
namespace {

// One descriptor character a field. A field after `s` is static, and one after `+` injected.
std::vector<Field> fields_of(std::string_view types) {
  static const FieldInfo kDeclared;
  std::vector<Field> fields;
  char previous = 0;
  for (const char type : types) {
    if (type != 's' && type != '+') {
      Field& field = fields.emplace_back();
      field.type = basic_type_of(type);
      field.info = previous == '+' ? nullptr : &kDeclared;
      if (previous == 's') field.flags = {kAccStatic};
    }
    previous = type;
  }
  return fields;
}

std::vector<int> offsets_of(const std::vector<Field>& fields) {
  std::vector<int> offsets;
  for (const Field& field : fields) offsets.push_back(static_cast<int>(field.offset));
  return offsets;
}

TEST(FieldLayout, PutsWideFieldsFirstAndKeepsTheOrderWithinASize) {
  std::vector<Field> fields = fields_of("BILJSD");
  EXPECT_EQ(lay_out_instance_fields(fields, 8), 35U);
  EXPECT_EQ(offsets_of(fields), (std::vector{34, 24, 28, 8, 32, 16}));
}

TEST(FieldLayout, FillsInAfterAnUnalignedSuperclass) {
  std::vector<Field> fields = fields_of("JISB");
  EXPECT_EQ(lay_out_instance_fields(fields, 9), 24U);
  EXPECT_EQ(offsets_of(fields), (std::vector{16, 12, 10, 9}));
}

TEST(FieldLayout, PadsNoMoreThanTheNarrowestFieldNeeds) {
  std::vector<Field> fields = fields_of("JI");
  EXPECT_EQ(lay_out_instance_fields(fields, 9), 24U);
  EXPECT_EQ(offsets_of(fields), (std::vector{16, 12}));
}

TEST(FieldLayout, PutsInjectedFieldsBeforeDeclaredOnes) {
  std::vector<Field> fields = fields_of("J+I+I");
  lay_out_instance_fields(fields, 8);
  EXPECT_EQ(offsets_of(fields), (std::vector{16, 8, 12}));
}

TEST(FieldLayout, KeepsStaticReferencesSideBySide) {
  std::vector<Field> fields = fields_of("sLsJIsLsIsL");
  const StaticLayout layout = lay_out_static_fields(fields, 96);
  EXPECT_EQ(offsets_of(fields), (std::vector{96, 112, 0, 100, 108, 104}));
  EXPECT_EQ(layout.references, ByteOffset{96});
  EXPECT_EQ(layout.reference_count, 3U);
  EXPECT_EQ(layout.end, 120U);
}

TEST(FieldLayout, RandomFieldsAreAlignedApartAndWasteLessThanAWord) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string types(random() % 12, ' ');
    for (char& type : types) type = "ZBCSIFLJD"[random() % 9];
    std::vector<Field> fields = fields_of(types);
    const uint32_t start = 8 + random() % 8;
    const uint32_t end = lay_out_instance_fields(fields, start);

    std::ranges::sort(fields, {}, &Field::offset);
    uint32_t covered_to = start;
    uint32_t wasted = 0;
    for (const Field& field : fields) {
      const auto offset = static_cast<uint32_t>(field.offset);
      ASSERT_TRUE(offset >= covered_to && is_aligned(offset, size_in_bytes(field.type))) << types;
      wasted += offset - covered_to;
      covered_to = offset + size_in_bytes(field.type);
    }
    ASSERT_EQ(end, covered_to) << types;
    ASSERT_LT(wasted, 8U) << types;
  }
}

}  // namespace
}  // namespace cortado
