#include "runtime/threads/monitors.h"

#include <algorithm>
#include <span>

#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_table.h"
#include "runtime/threads/spin.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_status.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constexpr int kThinSpinRounds = 9;

uint64_t lock_state(Ref<Object> object) { return object->header().load() & Header::kLockMask; }

bool change_lock_state(Ref<Object> object, uint64_t from, uint64_t to) {
  uint64_t header = object->header().load();
  while ((header & Header::kLockMask) == from) {
    if (object->header().compare_exchange_weak(header, (header & ~Header::kLockMask) | to)) return true;
  }
  return false;
}

std::span<LockStack::Entry> entries_of(LockStack& locks) { return {locks.entries, locks.size}; }

// Null if the object is not on the stack.
LockStack::Entry* innermost_entry(LockStack& locks, Ref<Object> object) {
  for (uint32_t index = locks.size; index-- != 0;) {
    if (locks.entries[index].object == object.compressed()) return &locks.entries[index];
  }
  return nullptr;
}

void remove_entry(LockStack& locks, LockStack::Entry* entry) {
  std::copy(entry + 1, locks.entries + locks.size, entry);
  --locks.size;
}

// If the thread locked the object thinly before it was inflated, moves those levels to the monitor.
Monitor& claim_if_held(Thread& thread, Monitor& monitor) {
  if (!monitor.has_anonymous_owner()) return monitor;
  const size_t levels =
      std::ranges::remove(entries_of(thread.locks), monitor.object, &LockStack::Entry::object).size();
  thread.locks.size -= levels;
  if (levels != 0) monitor.claim(thread, levels);
  return monitor;
}

// For an inflated object. Null unless the thread owns it.
Monitor* owned_monitor(Thread& thread, Ref<Object> object) {
  Monitor& monitor = claim_if_held(thread, monitor_of_inflated(thread, object));
  return monitor.is_owned_by(thread) ? &monitor : nullptr;
}

bool try_enter_thinly(Thread& thread, Ref<Object> object) {
  LockStack& locks = thread.locks;
  if (locks.size == LockStack::kCapacity) return false;
  const bool is_recursive = innermost_entry(locks, object) != nullptr;
  bool is_locked = is_recursive;
  spin_until(kThinSpinRounds, [&] {
    is_locked = is_locked || change_lock_state(object, Header::kUnlocked, Header::kThinLocked);
    return is_locked || lock_state(object) == Header::kInflated;
  });
  if (is_locked) locks.entries[locks.size++] = {object.compressed(), is_recursive ? 1U : 0U};
  return is_locked;
}

bool try_exit_thinly(Thread& thread, Ref<Object> object) {
  LockStack::Entry* entry = innermost_entry(thread.locks, object);
  if (entry == nullptr) return false;
  if (entry->is_recursive == 0 && !change_lock_state(object, Header::kThinLocked, Header::kUnlocked))
    return false;
  remove_entry(thread.locks, entry);
  return true;
}

bool try_exit(Thread& thread, Ref<Object> object) {
  if (lock_state(object) == Header::kThinLocked && try_exit_thinly(thread, object)) return true;
  Monitor* monitor = lock_state(object) == Header::kInflated ? owned_monitor(thread, object) : nullptr;
  if (monitor != nullptr) monitor->exit(thread);
  return monitor != nullptr;
}

Thrown raise_not_owner(Thread& thread) {
  return raise(thread, Throwable::kIllegalMonitorStateException, "current thread is not owner");
}

// Null for a thin lock, on which nobody can be waiting.
Result<Monitor*> monitor_to_notify(Thread& thread, Handle<Object> object) {
  if (!holds_lock(thread, object.get())) return raise_not_owner(thread);
  return lock_state(object.get()) == Header::kInflated ? owned_monitor(thread, object.get()) : nullptr;
}

// Marsaglia's xorshift, which never yields zero from a state that is not zero.
uint32_t next_random(uint32_t& state) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

}  // namespace

void monitor_enter(Thread& thread, Handle<Object> object) {
  const Ref<Object> target = object.get();
  if (lock_state(target) == Header::kInflated) {
    claim_if_held(thread, monitor_of_inflated(thread, target)).enter(thread);
  } else if (!try_enter_thinly(thread, target)) {
    claim_if_held(thread, inflate(thread, target)).enter(thread);
  }
}

Result<void> monitor_exit(Thread& thread, Handle<Object> object) {
  if (!try_exit(thread, object.get())) return raise_not_owner(thread);
  return {};
}

bool holds_lock(Thread& thread, Ref<Object> object) {
  if (lock_state(object) == Header::kInflated) return owned_monitor(thread, object) != nullptr;
  return innermost_entry(thread.locks, object) != nullptr;
}

Result<void> monitor_wait(Thread& thread, Handle<Object> object, int64_t millis) {
  if (millis < 0) return raise(thread, Throwable::kIllegalArgumentException, "timeout value is negative");
  if (!holds_lock(thread, object.get())) return raise_not_owner(thread);
  if (!is_interrupted(thread)) {
    if (lock_state(object.get()) != Header::kInflated) inflate(thread, object.get());
    const Deadline deadline = millis == 0 ? Deadline::kNever : deadline_after_millis(millis);
    const StatusScope status(thread, millis == 0 ? ThreadStatus::kWaiting : ThreadStatus::kWaitingTimed);
    // JLS 17.2.4: a thread that was notified must not lose the notification to an interrupt.
    if (owned_monitor(thread, object.get())->wait(thread, deadline)) return {};
  }
  if (take_interrupt(thread)) return raise(thread, Throwable::kInterruptedException);
  return {};
}

Result<void> monitor_notify(Thread& thread, Handle<Object> object) {
  if (Monitor* monitor = TRY(monitor_to_notify(thread, object))) monitor->notify_one();
  return {};
}

Result<void> monitor_notify_all(Thread& thread, Handle<Object> object) {
  Monitor* monitor = TRY(monitor_to_notify(thread, object));
  while (monitor != nullptr && monitor->notify_one()) {
  }
  return {};
}

void release_all_monitors(Thread& thread) {
  while (thread.locks.size != 0) CHECK(try_exit(thread, decode(entries_of(thread.locks).back().object)));
  if (thread.owned_monitors == 0) return;
  for_each_monitor([&](Monitor& monitor) {
    if (monitor.is_owned_by(thread)) monitor.exit_all_levels(thread);
  });
}

int32_t identity_hash(Thread& thread, Ref<Object> object) {
  uint64_t header = object->header().load();
  while (true) {
    const uint64_t hash = (header >> Header::kHashShift) & Header::kHashMask;
    if (hash != 0) return static_cast<int32_t>(hash);
    const uint64_t hashed = header | (next_random(thread.hash_state) & Header::kHashMask)
                                         << Header::kHashShift;
    if (object->header().compare_exchange_weak(header, hashed)) header = hashed;
  }
}

}  // namespace cortado
