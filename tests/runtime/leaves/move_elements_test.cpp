#include "runtime/leaves/move_elements.h"

#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <numeric>

namespace cortado {
namespace {

TEST(MoveElements, AgreesWithMemmoveForEverySizeAndOverlap) {
  std::array<uint8_t, 256> original;
  std::iota(original.begin(), original.end(), 0);
  for (size_t size = 0; size <= 170; ++size) {
    for (size_t to = 0; to <= 80; ++to) {
      for (const size_t from : {0, 7, 40, 80}) {
        auto expected = original;
        auto actual = original;
        std::memmove(&expected[to], &expected[from], size);
        move_elements(&actual[to], &actual[from], size);
        ASSERT_EQ(actual, expected) << size << " bytes from " << from << " to " << to;
        actual = original;
        move_elements<kSse2>(&actual[to], &actual[from], size);
        ASSERT_EQ(actual, expected) << size << " bytes from " << from << " to " << to << " with SSE2";
      }
    }
  }
}

TEST(MoveElements, AgreesWithMemmoveWhereTheWidestVectorsBegin) {
  std::array<uint8_t, 1500> original;
  for (size_t i = 0; i < original.size(); ++i) original[i] = static_cast<uint8_t>(i % 251);
  for (size_t size = 1000; size <= 1200; size += 7) {
    for (size_t to = 0; to <= 260; to += 3) {
      auto expected = original;
      auto actual = original;
      std::memmove(&expected[to], &expected[130], size);
      move_elements(&actual[to], &actual[130], size);
      ASSERT_EQ(actual, expected) << size << " bytes to " << to;
    }
  }
}

}  // namespace
}  // namespace cortado
