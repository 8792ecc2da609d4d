#include "probes/profiler/call_tree.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <thread>
#include <vector>

namespace cortado {
namespace {

using Subjects = std::vector<uint32_t>;  // The innermost first.
using Weights = std::map<Subjects, uint64_t>;

void add(CallTree& tree, const Subjects& subjects, uint64_t weight) {
  std::vector<Step> steps;
  for (const uint32_t subject : subjects) steps.push_back({Step::Kind::kCompiled, subject});
  tree.add(steps, weight);
}

Weights weights_in(const CallTree& tree) {
  Weights weights;
  for (const CallTree::Node& leaf : tree.nodes()) {
    Subjects subjects;
    for (const CallTree::Node* node = &leaf; node->is_made; node = &tree.nodes()[node->parent])
      subjects.push_back(node->subject);
    if (leaf.samples != 0) weights[subjects] += leaf.weight;
  }
  return weights;
}

TEST(CallTree, GrowsWithDistinctStacksAndNotWithSamples) {
  CallTree tree(100);
  for (int i = 0; i < 1000; ++i) {
    add(tree, {3, 2, 1}, 2);
    add(tree, {4, 2, 1}, 1);
  }
  EXPECT_EQ(tree.nodes().size(), 5);
  EXPECT_EQ(weights_in(tree), (Weights{{{3, 2, 1}, 2000}, {{4, 2, 1}, 1000}}));
}

TEST(CallTree, TellsTiersAndPositionsApart) {
  CallTree tree(100);
  for (const Step step : {Step{Step::Kind::kCompiled, 1, 0}, Step{Step::Kind::kInlined, 1, 0},
                          Step{Step::Kind::kCompiled, 1, 1}})
    tree.add({&step, 1}, 1);
  EXPECT_EQ(tree.nodes().size(), 4);
}

TEST(CallTree, CountsAtTheRootWhatHasNoRoom) {
  CallTree tree(3);
  EXPECT_FALSE(CallTree(100).is_crowded());
  add(tree, {2, 1}, 5);
  add(tree, {3, 1}, 7);
  add(tree, {2, 1}, 5);
  EXPECT_TRUE(tree.is_crowded());
  EXPECT_EQ(weights_in(tree), (Weights{{{}, 7}, {{2, 1}, 10}}));
}

TEST(CallTree, LosesNothingThatThreadsAddAtOnce) {
  const auto for_each_stack = [](uint32_t seed, auto action) {
    std::minstd_rand random(seed);
    for (int i = 0; i < 20'000; ++i) {
      Subjects subjects(1 + random() % 4);
      for (uint32_t& subject : subjects) subject = random() % 7;
      action(subjects);
    }
  };
  CallTree tree(1 << 14);
  Weights expected;
  std::vector<std::thread> threads;
  for (uint32_t seed = 1; seed <= 3; ++seed)
    threads.emplace_back(
        [&, seed] { for_each_stack(seed, [&](const Subjects& each) { add(tree, each, 1); }); });
  for (uint32_t seed = 1; seed <= 3; ++seed)
    for_each_stack(seed, [&](const Subjects& each) { ++expected[each]; });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(weights_in(tree), expected);
}

}  // namespace
}  // namespace cortado
