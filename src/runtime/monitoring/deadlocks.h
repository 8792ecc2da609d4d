// Finds threads that wait for each other in a circle.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/monitoring/thread_snapshots.h"

namespace cortado {

enum class LockKinds : uint8_t { kMonitors, kMonitorsAndSynchronizers };

// Each thread waits for a lock that the next one holds, and the last for the first.
using Deadlock = std::vector<const ThreadSnapshot*>;

// A thread that only waits for a deadlocked one is in none.
std::vector<Deadlock> find_deadlocks(std::span<const ThreadSnapshot> snapshots, LockKinds kinds);

}  // namespace cortado
