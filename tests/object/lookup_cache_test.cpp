#include "object/lookup_cache.h"

#include <gtest/gtest.h>

#include <thread>

#include "tests/object/test_classes.h"

namespace cortado {
namespace {

class LookupCacheTest : public testing::Test, protected TestClasses {
 protected:
  void insert(uint32_t key, uint32_t answer) { LookupCache::insert(cache_, loader().arena(), key, answer); }
  std::optional<uint32_t> find(uint32_t key) const { return cache_.load()->find(key); }

 private:
  std::atomic<LookupCache*> cache_{LookupCache::empty()};
};

TEST_F(LookupCacheTest, TheSharedEmptyTableIsLowAndStaysEmpty) {
  insert(64, 7);
  EXPECT_EQ(find(64), 7U);
  EXPECT_EQ(LookupCache::empty()->find(64), std::nullopt);
  EXPECT_LT(reinterpret_cast<uintptr_t>(LookupCache::empty()), 2 * GiB);
}

TEST_F(LookupCacheTest, KeepsAllAnswersWhileTwoThreadsMakeItGrow) {
  constexpr uint32_t kCount = 2000;
  const auto fill = [this] {
    for (uint32_t i = 1; i <= kCount; ++i) insert(64 * i, i - 1);
  };
  std::thread other(fill);
  fill();
  other.join();
  for (uint32_t i = 1; i <= kCount; ++i) {
    ASSERT_EQ(find(64 * i), i - 1);
    ASSERT_EQ(find(64 * i + 8), std::nullopt);
  }
}

}  // namespace
}  // namespace cortado
