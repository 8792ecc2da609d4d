#include "object/class_group.h"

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

int count_visits(ClassGroup& group, Collection collection, bool all_young) {
  CountingVisitor visitor;
  visitor.all_young = all_young;
  group.visit_roots(visitor, collection);
  return visitor.visits;
}

TEST(ClassGroup, YoungCollectionsSkipBlocksOnceTheyAreOld) {
  const WithMethodArea area;
  ClassGroup group;
  for (int i = 0; i < 1000; ++i) group.new_root(nullptr);
  EXPECT_EQ(count_visits(group, Collection::kYoung, true), 1000);
  EXPECT_EQ(count_visits(group, Collection::kYoung, false), 1000);
  EXPECT_EQ(count_visits(group, Collection::kYoung, false), 0);
  EXPECT_EQ(count_visits(group, Collection::kFull, false), 1000);

  EXPECT_LT(reinterpret_cast<uintptr_t>(group.new_root(nullptr)), 2 * GiB);
  const int in_last_block = count_visits(group, Collection::kYoung, false);
  EXPECT_GT(in_last_block, 0);
  EXPECT_LT(in_last_block, 100);
}

TEST(ClassGroup, AYoungRootIsFoundBehindBlocksThatAreOld) {
  struct OneYoung final : RootVisitor {
    void visit(HeapRef* slot) override { found += is_young(*slot) ? 1 : 0; }
    bool is_young(HeapRef ref) const override { return ref != HeapRef::kNull; }

    int found = 0;
  } visitor;
  const WithMethodArea area;
  ClassGroup group;
  *group.new_root(nullptr) = HeapRef{1};
  for (int round = 1; round <= 3; ++round) {
    for (int i = 0; i < 200; ++i) group.new_root(nullptr);
    group.visit_roots(visitor, Collection::kYoung);
    EXPECT_EQ(visitor.found, round);
  }
}

TEST(YoungGroups, HoldAGroupForAsLongAsItHasYoungRoots) {
  const WithMethodArea area;
  YoungGroups young;
  ClassGroup first(ClassGroup::Lifetime::kUnloadable, &young);
  ClassGroup second(ClassGroup::Lifetime::kPermanent, &young);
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

TEST(YoungGroups, DropAGroupThatIsUnloaded) {
  const WithMethodArea area;
  YoungGroups young;
  ClassGroup kept(ClassGroup::Lifetime::kUnloadable, &young);
  ClassGroup dropped(ClassGroup::Lifetime::kUnloadable, &young);
  kept.new_root(nullptr);
  dropped.new_root(nullptr);
  dropped.is_reached = false;
  young.remove_unreached();
  CountingVisitor visitor;
  young.visit_roots(visitor);
  EXPECT_EQ(visitor.visits, 1);
}

TEST(ClassGroup, IsForgottenByLookupCachesOnceUnreached) {
  TestClasses classes;
  ClassGroup dying(ClassGroup::Lifetime::kUnloadable);
  Class& dead = classes.interface("Dead");
  dead.group = &dying;
  Class& unrelated = classes.interface("Unrelated");
  Class& cls = classes.subclass("Survivor", classes.object(), {&classes.cloneable()});
  EXPECT_FALSE(cls.is_subtype_of(dead));
  EXPECT_FALSE(cls.is_subtype_of(unrelated));
  EXPECT_TRUE(cls.is_subtype_of(classes.cloneable()));

  dying.is_reached = false;
  cls.forget_unreached_types();
  const LookupCache& cache = *cls.lookup_cache;
  EXPECT_EQ(cache.find(low_address(&dead)), std::nullopt);
  EXPECT_EQ(cache.find(low_address(&unrelated)), 0U);
  EXPECT_EQ(cache.find(low_address(&classes.cloneable())), 1U);
}

}  // namespace
}  // namespace cortado
