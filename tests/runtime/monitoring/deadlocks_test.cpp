#include "runtime/monitoring/deadlocks.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

using enum ThreadStatus;
using Cycles = std::vector<std::vector<int64_t>>;

struct Wait {
  ThreadStatus status;
  int64_t owner;
};

// The threads are numbered from one.
Cycles cycles_in(std::initializer_list<Wait> waits, LockKinds kinds = LockKinds::kMonitorsAndSynchronizers) {
  std::vector<ThreadSnapshot> snapshots;
  for (const Wait& wait : waits) {
    ThreadSnapshot& snapshot = snapshots.emplace_back();
    snapshot.id = ThreadId{std::ssize(snapshots)};
    snapshot.status = wait.status;
    snapshot.owner_id = ThreadId{wait.owner};
  }
  Cycles cycles;
  for (const Deadlock& deadlock : find_deadlocks(snapshots, kinds)) {
    cycles.emplace_back();
    for (const ThreadSnapshot* member : deadlock) cycles.back().push_back(static_cast<int64_t>(member->id));
  }
  return cycles;
}

TEST(Deadlocks, AChainThatEndsIsNone) {
  EXPECT_EQ(cycles_in({{kBlocked, 2}, {kBlocked, 3}, {kRunnable, 0}}), Cycles{});
}

TEST(Deadlocks, ThreadsThatWaitBehindACycleAreNotInIt) {
  EXPECT_EQ(cycles_in({{kBlocked, 2}, {kBlocked, 3}, {kBlocked, 2}, {kBlocked, 3}}), (Cycles{{2, 3}}));
}

TEST(Deadlocks, EachCycleIsReportedOnce) {
  EXPECT_EQ(cycles_in({{kBlocked, 3}, {kBlocked, 4}, {kBlocked, 1}, {kParked, 2}}), (Cycles{{1, 3}, {2, 4}}));
}

TEST(Deadlocks, ParkedThreadsCountOnlyOnRequest) {
  EXPECT_EQ(cycles_in({{kBlocked, 2}, {kParked, 1}}, LockKinds::kMonitors), Cycles{});
}

TEST(Deadlocks, ObjectWaitNeedsNoLockYet) { EXPECT_EQ(cycles_in({{kBlocked, 2}, {kWaiting, 1}}), Cycles{}); }

}  // namespace
}  // namespace cortado
