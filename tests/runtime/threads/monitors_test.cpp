#include "runtime/threads/monitors.h"

#include "runtime/heap/allocation.h"
#include "tests/runtime/threads/attached_thread.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class Monitors : public VmTest {
 protected:
  Handle<Object> new_object() { return thread.root(must(new_instance(thread, *known::object.if_loaded()))); }
  static uint64_t state_of(Handle<Object> object) { return object->header() & Header::kLockMask; }

  Handle<Object> lock = new_object();
};

TEST_F(Monitors, StayThinWhenReenteredAndNotified) {
  monitor_enter(thread, lock);
  monitor_enter(thread, lock);
  must(monitor_notify_all(thread, lock));
  must(monitor_exit(thread, lock));
  EXPECT_EQ(state_of(lock), Header::kThinLocked);
  must(monitor_exit(thread, lock));
  EXPECT_EQ(state_of(lock), Header::kUnlocked);
}

TEST_F(Monitors, MayBeLeftOutOfOrder) {
  const Handle<Object> inner = new_object();
  monitor_enter(thread, lock);
  monitor_enter(thread, inner);
  must(monitor_exit(thread, lock));
  EXPECT_FALSE(holds_lock(thread, lock.get()));
  EXPECT_TRUE(holds_lock(thread, inner.get()));
  must(monitor_exit(thread, inner));
}

TEST_F(Monitors, RefuseAnExitWithoutEntry) {
  EXPECT_FALSE(monitor_exit(thread, lock).ok());
  EXPECT_EQ(take_exception(), "java.lang.IllegalMonitorStateException: current thread is not owner");
}

TEST_F(Monitors, KeepCountBeyondTheLockStack) {
  constexpr uint32_t kLevels = LockStack::kCapacity * 3;
  for (uint32_t level = 0; level < kLevels; ++level) monitor_enter(thread, lock);
  for (uint32_t level = 1; level < kLevels; ++level) must(monitor_exit(thread, lock));
  EXPECT_TRUE(holds_lock(thread, lock.get()));
  must(monitor_exit(thread, lock));
  EXPECT_FALSE(holds_lock(thread, lock.get()));
}

TEST_F(Monitors, AreDeflatedByACollectionOnlyWhenIdle) {
  const int32_t hash = identity_hash(thread, lock.get());
  monitor_enter(thread, lock);
  must(monitor_wait(thread, lock, 1));
  collect_fully(thread);
  EXPECT_EQ(state_of(lock), Header::kInflated);
  must(monitor_exit(thread, lock));
  collect_fully(thread);
  EXPECT_EQ(state_of(lock), Header::kUnlocked);
  EXPECT_EQ(identity_hash(thread, lock.get()), hash);
}

TEST_F(Monitors, AreInflatedByAContenderUnderTheOwner) {
  std::atomic<bool> has_entered = false;
  monitor_enter(thread, lock);
  monitor_enter(thread, lock);
  {
    const AttachedThread contender([&](Thread& self) {
      monitor_enter(self, lock);
      has_entered = true;
      EXPECT_TRUE(monitor_exit(self, lock).ok());
    });
    await(thread, [&] { return state_of(lock) == Header::kInflated; });
    must(monitor_exit(thread, lock));
    collect_fully(thread);
    EXPECT_FALSE(has_entered);
    must(monitor_exit(thread, lock));
  }
  EXPECT_TRUE(has_entered);
}

TEST_F(Monitors, AreAllReleasedForAThreadThatEnds) {
  const Handle<Object> inflated = new_object();
  monitor_enter(thread, lock);
  monitor_enter(thread, inflated);
  monitor_enter(thread, inflated);
  must(monitor_wait(thread, inflated, 1));
  release_all_monitors(thread);
  EXPECT_FALSE(holds_lock(thread, lock.get()));
  EXPECT_FALSE(holds_lock(thread, inflated.get()));
}

}  // namespace
}  // namespace cortado
