#include "object/loader_data.h"

#include <gtest/gtest.h>

#include "tests/object/test_classes.h"

namespace cortado {
namespace {

struct CountingVisitor final : RootVisitor {
  void visit(HeapRef* /*slot*/) override { ++visits; }
  bool is_young(HeapRef /*ref*/) const override { return all_young; }

  int visits = 0;
  bool all_young = false;
};

int count_visits(LoaderData& loader, Collection collection, bool all_young) {
  CountingVisitor visitor;
  visitor.all_young = all_young;
  loader.visit_roots(visitor, collection);
  return visitor.visits;
}

TEST(LoaderData, YoungCollectionsSkipBlocksOnceTheyAreOld) {
  const WithMethodArea area;
  LoaderData loader;
  for (int i = 0; i < 1000; ++i) loader.new_root(nullptr);
  EXPECT_EQ(count_visits(loader, Collection::kYoung, true), 1000);
  EXPECT_EQ(count_visits(loader, Collection::kYoung, false), 1000);
  EXPECT_EQ(count_visits(loader, Collection::kYoung, false), 0);
  EXPECT_EQ(count_visits(loader, Collection::kFull, false), 1000);

  EXPECT_LT(reinterpret_cast<uintptr_t>(loader.new_root(nullptr)), 2 * GiB);
  const int in_last_block = count_visits(loader, Collection::kYoung, false);
  EXPECT_GT(in_last_block, 0);
  EXPECT_LT(in_last_block, 100);
}

TEST(YoungLoaders, HoldALoaderForAsLongAsItHasYoungRoots) {
  const WithMethodArea area;
  YoungLoaders young;
  LoaderData first(&young);
  LoaderData second(&young);
  const auto count_young_visits = [&](bool all_young) {
    CountingVisitor visitor;
    visitor.all_young = all_young;
    young.visit_roots(visitor);
    return visitor.visits;
  };
  first.new_root(nullptr);
  first.new_root(nullptr);
  second.new_root(nullptr);
  EXPECT_EQ(count_young_visits(true), 3);
  EXPECT_EQ(count_young_visits(false), 3);
  EXPECT_EQ(count_young_visits(false), 0);

  second.new_root(nullptr);
  EXPECT_EQ(count_young_visits(false), 2);
  // A full collection may leave an object in the young generation.
  count_visits(first, Collection::kFull, true);
  EXPECT_EQ(count_young_visits(false), 2);
}

}  // namespace
}  // namespace cortado
