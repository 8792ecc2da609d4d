#include "runtime/threads/monitor_table.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

#include "runtime/threads/monitor.h"
#include "runtime/threads/monitors.h"
#include "runtime/threads/thread.h"
#include "support/event_counter.h"
#include "support/futex_lock.h"

namespace cortado {
namespace {

EventCounter monitor_inflations{"monitor_inflations", "Locks that became monitors"};

constexpr size_t kMinCapacity = 64;

// Open addressing, at most half full.
class Index {
 public:
  explicit Index(const std::vector<Monitor*>& monitors)
      : slots_(std::bit_ceil(std::max(kMinCapacity, monitors.size() * 4))) {
    for (Monitor* monitor : monitors) insert(*monitor);
  }

  bool has_room_for(size_t count) const { return count * 2 <= slots_.size(); }

  void insert(Monitor& monitor) {
    size_t position = monitor.hash;
    while (slot(position).load() != nullptr) ++position;
    slot(position).store(&monitor, std::memory_order_release);
  }

  Monitor& find(HeapRef object, uint32_t hash) {
    size_t position = hash;
    while (slot(position).load()->object != object) ++position;
    return *slot(position).load();
  }

 private:
  std::atomic<Monitor*>& slot(size_t position) { return slots_[position & (slots_.size() - 1)]; }

  std::vector<std::atomic<Monitor*>> slots_;
};

struct Table {
  void publish_new_index() {
    indexes.push_back(std::make_unique<Index>(in_use));
    index = indexes.back().get();
  }

  Monitor& add(HeapRef object, uint32_t hash) {
    if (spare.empty()) spare.push_back(new Monitor);
    Monitor& monitor = *in_use.emplace_back(spare.back());
    spare.pop_back();
    monitor.object = object;
    monitor.hash = hash;
    if (indexes.empty() || !indexes.back()->has_room_for(in_use.size())) {
      publish_new_index();
    } else {
      indexes.back()->insert(monitor);
    }
    return monitor;
  }

  std::atomic<Index*> index{nullptr};
  FutexLock lock;
  std::vector<std::unique_ptr<Index>> indexes;  // Readers may still be in the outgrown ones.
  std::vector<Monitor*> in_use;
  std::vector<Monitor*> spare;  // Never freed, because Thread::last_monitor may point to one.
};

Table& table = *new Table;

}  // namespace

Monitor& monitor_of_inflated(Thread& thread, Ref<Object> object) {
  const HeapRef key = object.compressed();
  if (thread.last_monitor == nullptr || thread.last_monitor->object != key) {
    thread.last_monitor = &table.index.load()->find(key, identity_hash(thread, object));
  }
  return *thread.last_monitor;
}

Monitor& inflate(Thread& thread, Ref<Object> object) {
  const uint32_t hash = identity_hash(thread, object);
  const FutexLock::Guard guard(table.lock);
  uint64_t header = object->header().load();
  if ((header & Header::kLockMask) == Header::kInflated) return monitor_of_inflated(thread, object);

  monitor_inflations.add();
  Monitor& monitor = table.add(object.compressed(), hash);
  do {
    monitor.set_initial_state((header & Header::kLockMask) == Header::kThinLocked);
  } while (
      !object->header().compare_exchange_weak(header, (header & ~Header::kLockMask) | Header::kInflated));
  return monitor;
}

void for_each_monitor(FunctionRef<void(Monitor&)> action) {
  const FutexLock::Guard guard(table.lock);
  for (Monitor* monitor : table.in_use) action(*monitor);
}

void deflate_idle_monitors() {
  const size_t deflated = std::erase_if(table.in_use, [](Monitor* monitor) {
    if (!monitor->is_idle()) return false;
    decode(monitor->object)->header() &= ~Header::kLockMask;
    monitor->object = HeapRef::kNull;
    table.spare.push_back(monitor);
    return true;
  });
  if (deflated == 0) return;
  table.indexes.clear();
  table.publish_new_index();
}

}  // namespace cortado
