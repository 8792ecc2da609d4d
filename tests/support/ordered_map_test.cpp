#include "support/ordered_map.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

// Eight keys in a row share a hash.
struct Key {
  bool operator==(const Key&) const = default;
  uint32_t hash() const { return number / 8 * 0x9e3779b1; }

  uint32_t number;
};

using Map = OrderedMap<Key, uint32_t>;

TEST(OrderedMap, FindsWhatWasAddedAndNothingElseAsItGrows) {
  constexpr uint32_t kCount = 5000;
  Map map;
  for (uint32_t number = 1; number <= kCount; ++number) {
    ASSERT_EQ(map.find({number}), 0U);
    map.add({number}, number);
  }
  ASSERT_EQ(map.entries().size(), kCount);
  for (uint32_t number = 1; number <= kCount; ++number) {
    ASSERT_EQ(map.find({number}), number);
    ASSERT_EQ(map.entries()[number - 1].second, number);
  }
}

TEST(OrderedMap, StaysInPlaceWithinItsReserve) {
  constexpr uint32_t kRoom = 4000;
  Map map;
  map.add({1}, 1);
  map.reserve(kRoom);
  const auto* first = map.entries().data();
  for (uint32_t number = 2; number <= kRoom + 1; ++number) map.add({number}, number);
  EXPECT_EQ(map.entries().data(), first);
  EXPECT_EQ(map.find({1}), 1U);
}

}  // namespace
}  // namespace cortado
