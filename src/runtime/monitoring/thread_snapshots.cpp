#include "runtime/monitoring/thread_snapshots.h"

#include <algorithm>
#include <map>

#include "gc/heap.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/monitoring/frame_locks.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_table.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

constinit KnownField<Object> park_blocker_field{known::thread, "parkBlocker"};
constinit KnownClass ownable_synchronizer{"java/util/concurrent/locks/AbstractOwnableSynchronizer"};
constinit KnownField<Object> exclusive_owner_field{ownable_synchronizer, "exclusiveOwnerThread"};

// The java.lang.Thread that owns the object, if that is an ownable synchronizer.
Ref<Object> exclusive_owner_of(Ref<Object> object, const Class* ownable) {
  if (!object || ownable == nullptr || !object->cls()->is_subtype_of(*ownable)) return nullptr;
  return exclusive_owner_field.get(object);
}

// Keeps the world stopped for as long as it exists, so nothing here collects.
class Snapshotter {
 public:
  Snapshotter(Thread& thread, const SnapshotRequest& request)
      : thread_(thread), request_(request), world_(thread) {}

  std::vector<ThreadSnapshot> run() {
    find_monitor_owners();
    if (request_.with_synchronizers) find_owned_synchronizers();
    std::vector<ThreadSnapshot> snapshots;
    world_.for_each_thread([&](Thread& target) {
      if (is_wanted(target)) snapshots.push_back(snapshot_of(target));
    });
    std::ranges::sort(snapshots, {}, &ThreadSnapshot::id);
    return snapshots;
  }

 private:
  // A thread that is attaching has no id until its constructor ends.
  bool is_wanted(const Thread& target) const {
    const ThreadId id = id_of(decode(target.java_thread));
    return id != ThreadId::kNone && (!request_.ids || std::ranges::count(*request_.ids, id) != 0);
  }

  // A lock stack also names the owner of a monitor that is inflated but not yet claimed.
  void find_monitor_owners() {
    std::map<uint32_t, Thread*> threads;
    world_.for_each_thread([&](Thread& each) {
      threads[each.id] = &each;
      for (const LockStack::Entry& entry : std::span(each.locks.entries, each.locks.size))
        monitor_owners_[entry.object] = &each;
    });
    for_each_monitor([&](Monitor& monitor) {
      const auto owner = threads.find(monitor.owner());
      if (owner != threads.end()) monitor_owners_[monitor.object] = owner->second;
    });
  }

  void find_owned_synchronizers() {
    heap().for_each_object([&](Object* object) {
      if (const Ref<Object> owner = exclusive_owner_of(object, ownable_))
        synchronizers_[owner.compressed()].push_back(thread_.root(object));
    });
  }

  const Thread* monitor_owner_of(HeapRef object) const {
    const auto owner = monitor_owners_.find(object);
    return owner != monitor_owners_.end() ? owner->second : nullptr;
  }

  ThreadSnapshot snapshot_of(Thread& target) {
    ThreadSnapshot snapshot;
    snapshot.java_thread = thread_.root(decode(target.java_thread));
    snapshot.id = id_of(snapshot.java_thread.get());
    snapshot.native_id = target.native_id;
    snapshot.status = status_of(target);
    snapshot.is_suspended = target.is_suspended != 0;
    snapshot.is_in_native = &target != &thread_ && is_in_native(target);
    snapshot.cpu_nanos = cpu_nanos_of(target, CpuTime::kUserAndSystem);
    snapshot.contention = target.contention;
    snapshot.synchronizers = std::move(synchronizers_[target.java_thread]);
    record_blocker(target, snapshot);
    record_stack(target, snapshot);
    keep_classes_loaded(thread_, snapshot.frames);
    if (request_.with_monitors) record_frameless_monitors(target, snapshot);
    return snapshot;
  }

  static bool is_in_native(Thread& target) {
    bool is_native = false;
    for_each_java_frame(target, [&](const JavaFrame& innermost) {
      is_native = innermost.method->flags.is_native();
      return false;
    });
    return is_native && status_of(target) == ThreadStatus::kRunnable;
  }

  void record_blocker(Thread& target, ThreadSnapshot& snapshot) {
    Ref<Object> blocker;
    Ref<Object> owner;
    if (is_parked(snapshot.status)) {
      blocker = park_blocker_field.get(snapshot.java_thread.get());
      owner = exclusive_owner_of(blocker, ownable_);
    } else if (snapshot.status == ThreadStatus::kBlocked || is_in_object_wait(snapshot.status)) {
      blocker = decode(target.awaited_monitor->object);
      // A safe thread can win a monitor while the world is stopped, and has yet to say so.
      const Thread* holder = monitor_owner_of(blocker.compressed());
      if (holder != nullptr && holder != &target) owner = decode(holder->java_thread);
    }
    snapshot.blocker = thread_.root(blocker);
    snapshot.blocker_owner = thread_.root(owner);
    snapshot.owner_id = id_of(owner);
  }

  void record_stack(Thread& target, ThreadSnapshot& snapshot) {
    for_each_java_frame(target, [&](const JavaFrame& frame) {
      if (snapshot.frames.size() == request_.max_depth) return false;
      if (frame.method->is_hidden) return true;
      const auto depth = static_cast<int32_t>(snapshot.frames.size());
      snapshot.frames.push_back({low_address(frame.method), frame.bci, false});
      if (!request_.with_monitors) return true;
      for (const HeapRef object : objects_locked_by(frame)) {
        // Object.wait gives up a monitor that the frames go on naming.
        if (monitor_owner_of(object) == &target)
          snapshot.monitors.push_back({thread_.root(decode(object)), depth});
      }
      return true;
    });
  }

  void record_frameless_monitors(const Thread& target, ThreadSnapshot& snapshot) {
    const auto object_of = [](const HeldMonitor& monitor) { return monitor.object.compressed(); };
    for (const auto& [object, owner] : monitor_owners_) {
      if (owner != &target || object == snapshot.blocker.compressed()) continue;
      if (std::ranges::count(snapshot.monitors, object, object_of) == 0)
        snapshot.monitors.push_back({thread_.root(decode(object)), HeldMonitor::kNoFrame});
    }
  }

  Thread& thread_;
  const SnapshotRequest& request_;
  StoppedWorld world_;
  const Class* ownable_ = ownable_synchronizer.if_loaded();
  std::map<HeapRef, const Thread*> monitor_owners_;
  std::map<HeapRef, std::vector<Handle<Object>>> synchronizers_;  // By their owner.
};

}  // namespace

std::vector<ThreadSnapshot> snapshot_threads(Thread& thread, const SnapshotRequest& request) {
  return Snapshotter(thread, request).run();
}

const ThreadSnapshot* find_snapshot(std::span<const ThreadSnapshot> snapshots, ThreadId id) {
  const auto found = std::ranges::lower_bound(snapshots, id, {}, &ThreadSnapshot::id);
  return found != snapshots.end() && found->id == id ? &*found : nullptr;
}

}  // namespace cortado
