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

}  // namespace
}  // namespace cortado
