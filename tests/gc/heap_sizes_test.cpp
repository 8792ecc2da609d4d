#include "gc/heap_sizes.h"

#include <gtest/gtest.h>

#include "object/layout.h"

namespace cortado {
namespace {

HeapSizes sizes_for(const Flags& settings, uint64_t memory = 16 * GiB) {
  std::string error;
  return choose_heap_sizes(settings, memory, error).value_or(HeapSizes{});
}

bool is_refused_naming(const Flags& settings, std::string_view flag) {
  std::string error;
  return !choose_heap_sizes(settings, 16 * GiB, error).has_value() && error.find(flag) != std::string::npos;
}

TEST(HeapSizes, DefaultsFollowTheMachine) {
  const HeapSizes sizes = sizes_for({}, 12 * GiB);
  EXPECT_EQ(sizes.max, 3 * GiB);
  EXPECT_EQ(sizes.initial, 192 * MiB);
  EXPECT_EQ(sizes.max_young, 1 * GiB);
  EXPECT_EQ(sizes.initial_young, 20 * MiB);
}

TEST(HeapSizes, SharesOfMemoryApplyWhereNoSizeIsGiven) {
  EXPECT_EQ(sizes_for({.MaxRAMPercentage = 12.5}).max, 2 * GiB);
  EXPECT_EQ(sizes_for({.MaxRAM = 4 * GiB, .MaxRAMPercentage = 75}).max, 3 * GiB);
  EXPECT_EQ(sizes_for({.MaxHeapSize = 1 * GiB, .MaxRAMPercentage = 75}).max, 1 * GiB);
  EXPECT_EQ(sizes_for({.InitialRAMPercentage = 6.25}).initial, 1 * GiB);
}

TEST(HeapSizes, StayWithinReachOfCompressedReferences) {
  const HeapSizes sizes = sizes_for({}, 1024 * GiB);
  EXPECT_EQ(sizes.max, 31 * GiB);
  EXPECT_LT(sizes.max + sizes.max_young, kMaxHeapSpan);
}

TEST(HeapSizes, GivenSizesOverrideDefaults) {
  EXPECT_EQ(sizes_for({.InitialHeapSize = 8 * GiB}).max, 8 * GiB);
  EXPECT_EQ(sizes_for({.MaxHeapSize = 8 * MiB}).initial, 8 * MiB);
  const HeapSizes fixed = sizes_for({.NewSize = 100 * MiB, .MaxNewSize = 100 * MiB});
  EXPECT_EQ(fixed.initial_young, 100 * MiB);
  EXPECT_EQ(fixed.max_young, 100 * MiB);
}

TEST(HeapSizes, ContradictionsNameTheFlag) {
  EXPECT_TRUE(is_refused_naming({.MaxHeapSize = 1 * KiB}, "-Xmx"));
  EXPECT_TRUE(is_refused_naming({.InitialHeapSize = 2 * GiB, .MaxHeapSize = 1 * GiB}, "-Xms"));
  EXPECT_TRUE(is_refused_naming({.MaxHeapSize = 1 * GiB, .NewSize = 1 * GiB}, "-Xmn"));
  EXPECT_TRUE(is_refused_naming({.NewSize = 1 * KiB}, "-Xmn"));
  EXPECT_TRUE(is_refused_naming({.NewSize = 8 * MiB, .MaxNewSize = 4 * MiB}, "MaxNewSize"));
}

}  // namespace
}  // namespace cortado
