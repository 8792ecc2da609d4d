#include "runtime/monitoring/thread_snapshots.h"

#include "runtime/heap/allocation.h"
#include "runtime/threads/monitors.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using ThreadSnapshots = VmTest;

TEST_F(ThreadSnapshots, ALockThatNoFrameTookIsListedOnce) {
  const Handle<Object> lock = thread.root(must(new_instance(thread, *known::object.if_loaded())));
  monitor_enter(thread, lock);
  monitor_enter(thread, lock);
  const ThreadId ids[] = {id_of(decode(thread.java_thread)), ThreadId{INT64_MAX}};
  const std::vector<ThreadSnapshot> snapshots = snapshot_threads(thread, {.ids = ids, .with_monitors = true});
  release_all_monitors(thread);

  ASSERT_EQ(snapshots.size(), 1U);
  ASSERT_EQ(snapshots[0].monitors.size(), 1U);
  EXPECT_EQ(snapshots[0].monitors[0].object.compressed(), lock.compressed());
  EXPECT_EQ(snapshots[0].monitors[0].depth, HeldMonitor::kNoFrame);
}

TEST(Contention, ANotifiedThreadStopsWaitingAndBlocksOnce) {
  Contention contention;
  contention.note(ThreadStatus::kWaiting, 100);
  contention.note(ThreadStatus::kBlocked, 130);
  contention.note(ThreadStatus::kBlocked, 135);
  EXPECT_EQ(contention.blocked.nanos(137), 7);
  contention.note(ThreadStatus::kRunnable, 140);
  EXPECT_EQ(contention.waited.count(), 1);
  EXPECT_EQ(contention.waited.nanos(200), 30);
  EXPECT_EQ(contention.blocked.count(), 1);
  EXPECT_EQ(contention.blocked.nanos(200), 10);
}

}  // namespace
}  // namespace cortado
