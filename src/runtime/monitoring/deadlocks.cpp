#include "runtime/monitoring/deadlocks.h"

#include <algorithm>
#include <unordered_set>

namespace cortado {
namespace {

// A thread in Object.wait needs a notification first, which any thread may give.
bool needs_lock(const ThreadSnapshot& snapshot, LockKinds kinds) {
  return snapshot.status == ThreadStatus::kBlocked ||
         (is_parked(snapshot.status) && kinds == LockKinds::kMonitorsAndSynchronizers);
}

}  // namespace

// A thread waits for at most one other, so a path either ends, joins an earlier path or meets itself.
std::vector<Deadlock> find_deadlocks(std::span<const ThreadSnapshot> snapshots, LockKinds kinds) {
  std::vector<Deadlock> deadlocks;
  std::unordered_set<const ThreadSnapshot*> visited;
  for (const ThreadSnapshot& start : snapshots) {
    Deadlock path;
    const ThreadSnapshot* next = &start;
    while (next != nullptr && visited.insert(next).second) {
      path.push_back(next);
      next = needs_lock(*next, kinds) ? find_snapshot(snapshots, next->owner_id) : nullptr;
    }
    const auto cycle = std::ranges::find(path, next);
    if (cycle != path.end()) deadlocks.emplace_back(cycle, path.end());
  }
  return deadlocks;
}

}  // namespace cortado
