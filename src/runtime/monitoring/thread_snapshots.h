// What threads are doing at one instant: the source of ThreadInfo, thread dumps and deadlock reports.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/monitoring/thread_usage.h"
#include "runtime/threads/contention.h"
#include "runtime/traces/backtrace.h"

namespace cortado {

struct HeldMonitor {
  // For a lock that JNI took, or whose frame is hidden or was not recorded.
  static constexpr int32_t kNoFrame = -1;

  Handle<Object> object;
  int32_t depth;
};

struct ThreadSnapshot {
  Handle<Object> java_thread;
  ThreadId id = ThreadId::kNone;
  int32_t native_id = 0;
  ThreadStatus status = ThreadStatus::kNew;
  bool is_suspended = false;
  bool is_in_native = false;
  int64_t cpu_nanos = 0;
  Contention contention;
  std::vector<TraceFrame> frames;

  // What it is blocked on, waits on or is parked for, and the thread that holds that.
  Handle<Object> blocker;
  Handle<Object> blocker_owner;
  ThreadId owner_id = ThreadId::kNone;

  std::vector<HeldMonitor> monitors;  // The innermost first.
  std::vector<Handle<Object>> synchronizers;
};

struct SnapshotRequest {
  std::optional<std::span<const ThreadId>> ids = std::nullopt;  // Nothing: all threads.
  size_t max_depth = SIZE_MAX;
  bool with_monitors = false;
  bool with_synchronizers = false;  // Walks the whole heap.
};

// Of the live threads among those asked for, in order of id. The handles belong to the caller's scope.
std::vector<ThreadSnapshot> snapshot_threads(Thread& thread, const SnapshotRequest& request);

// Null if it is not among them.
const ThreadSnapshot* find_snapshot(std::span<const ThreadSnapshot> snapshots, ThreadId id);

}  // namespace cortado
