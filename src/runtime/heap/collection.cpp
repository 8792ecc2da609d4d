#include "runtime/heap/collection.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "gc/heap.h"
#include "runtime/execution/execution.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/global_handles.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/monitoring/gc_log.h"
#include "runtime/monitoring/memory_pools.h"
#include "runtime/threads/lockstep.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_table.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_list.h"
#include "runtime/unloading/class_marking.h"
#include "runtime/unloading/metaspace_policy.h"
#include "runtime/unloading/unloading.h"
#include "support/activity.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

class VmRoots final : public GcClient {
 public:
  void visit_roots(RootVisitor& visitor, Collection collection) override {
    for (Thread* thread : listed_threads()) thread->visit_roots(visitor);
    if (class_marking_ != nullptr) {
      class_marking_->visit_roots(visitor);
    } else {
      visit_loader_roots(visitor, collection);
      visit_code_roots(visitor, collection);
    }
    visit_global_handles(visitor, Strength::kStrong);
    for_each_monitor([&](Monitor& monitor) { visitor.visit(&monitor.object); });
  }

  void visit_weak_roots(RootVisitor& visitor, Collection collection) override {
    visit_interned_strings(visitor, collection);
    visit_global_handles(visitor, Strength::kWeak);
  }

  void on_marking_start() override { class_marking_ = std::make_unique<ClassMarking>(); }
  void on_watched_object(Object* object) override { class_marking_->note_marked(object); }
  void trace_held_roots(Tracer& tracer) override { class_marking_->trace(tracer); }
  void on_marking_end(Tracer& tracer) override {
    class_marking_->finish(tracer);
    class_marking_.reset();
    unload_unreached_classes();
    set_metaspace_threshold();
  }

  void for_each_tlab(FunctionRef<void(Tlab&)> action) override {
    for (Thread* thread : listed_threads()) action(thread->tlab);
  }

  void on_pause_start() override { record_pause_start(); }
  void on_pause_end(const PauseSummary& summary) override { record_pause_end(summary); }

 private:
  std::unique_ptr<ClassMarking> class_marking_;  // It traces the roots of classes and code in their turn.
};

constinit KnownClass reference{"java/lang/ref/Reference"};
constinit KnownClass soft_reference{"java/lang/ref/SoftReference"};

// Never destroyed: another thread may be collecting while the process exits.
VmRoots& vm_roots = *new VmRoots;
constinit Heap* the_heap = nullptr;

// Taken before the world is stopped, so that threads that fail to allocate together stop it once.
constinit FutexLock collector_lock;
constinit std::atomic<uint32_t> collections{0};
constinit std::atomic<uint32_t> collection_watchers{0};
constinit std::atomic<int64_t> last_full_nanos{0};

// Set while a collection waits for critical sections to end, and holds off new ones.
constinit std::atomic<uint32_t> is_collection_due{0};
constinit std::atomic<uint32_t> critical_exits{0};

bool is_any_thread_critical() {
  return std::ranges::any_of(listed_threads(), [](Thread* thread) { return thread->critical_depth != 0; });
}

// Returns when the threads were released, or nothing if a critical section is in the way.
std::optional<int64_t> try_collecting(Thread& thread, FunctionRef<void()> collect) {
  const StoppedWorld world(thread);
  if (is_any_thread_critical()) {
    is_collection_due = 1;
    return std::nullopt;
  }
  deflate_idle_monitors();
  const uint64_t full_before = the_heap->totals(Collection::kFull).count;
  collect();
  if (the_heap->totals(Collection::kFull).count != full_before) last_full_nanos = monotonic_nanos();
  ++collections;
  return monotonic_nanos();
}

// The caller holds collector_lock. No safepoint follows `collect`, so it may hand out raw memory.
void with_world_stopped(Thread& thread, FunctionRef<void()> collect) {
  const ActivityScope collecting(Activity::kCollector);
  const uint64_t first_pause = pause_count();
  std::optional<int64_t> release_nanos;
  while (true) {
    const uint32_t exits = critical_exits;
    release_nanos = try_collecting(thread, collect);
    if (release_nanos) break;
    const SafeScope safe(thread);
    futex_wait(critical_exits, exits);
  }
  if (is_collection_due.exchange(0) != 0) futex_wake_all(is_collection_due);
  if (the_heap->has_pending_references() || collection_watchers != 0) futex_wake_all(collections);
  log_pauses(first_pause, *release_nanos);
}

void sleep_through_collections(Thread& thread, FunctionRef<bool()> is_done) {
  while (!is_done()) {
    const uint32_t seen = collections;
    const SafeScope safe(thread);
    futex_wait(collections, seen);
  }
}

std::byte* allocate_after_collecting(Thread& thread, size_t size) {
  const uint32_t seen = collections;
  lock_safely(thread, collector_lock);
  const std::lock_guard guard(collector_lock, std::adopt_lock);
  std::byte* memory = collections != seen ? the_heap->try_allocate(thread.tlab, size) : nullptr;
  if (memory != nullptr) return memory;
  const CollectionRequest request{"Allocation Failure", monotonic_nanos()};
  with_world_stopped(thread, [&] { memory = the_heap->collect_and_allocate(thread.tlab, size, request); });
  return memory;
}

bool are_turns_due() { return flags().Deterministic && the_heap->has_pending_references(); }

// Zeroes are a gap in eden, but the old generation, where only large arrays go, allows none.
void fill_with_garbage(std::byte* memory, size_t size) {
  Class& longs = primitive_array_class(BasicType::kLong);
  if (size < longs.instance_size) return;
  auto* filler = reinterpret_cast<Object*>(memory);
  filler->header() = Object::fresh_header(longs);
  filler->field<int32_t>(ArrayLayout::kLength) =
      static_cast<int32_t>((size - longs.instance_size) / sizeof(int64_t));
}

}  // namespace

Heap& heap() { return *the_heap; }

bool create_heap(std::string& error) {
  the_heap = Heap::create(vm_roots, error).release();
  if (the_heap != nullptr) log_heap_configuration();
  return the_heap != nullptr;
}

Result<void> enable_reference_processing(Thread& thread) {
  Class* reference_class = TRY(reference.load(thread));
  Class* soft_class = TRY(soft_reference.load(thread));
  the_heap->enable_reference_processing(*reference_class, *soft_class);
  return {};
}

std::byte* collect_and_allocate(Thread& thread, size_t size) {
  // JNI forbids allocating in a critical section. Waiting for its end would be a deadlock.
  if (thread.critical_depth != 0) return the_heap->try_allocate(thread.tlab, size);

  std::byte* memory = allocate_after_collecting(thread, size);
  if (memory == nullptr || !are_turns_due()) return memory;
  // Raw memory cannot be held while other threads run.
  fill_with_garbage(memory, size);
  give_turns(thread);
  memory = the_heap->try_allocate(thread.tlab, size);
  return memory != nullptr ? memory : allocate_after_collecting(thread, size);
}

void collect_fully_if(Thread& thread, std::string_view cause, SoftReferences soft,
                      FunctionRef<bool()> is_needed) {
  if (thread.critical_depth != 0) return;
  lock_safely(thread, collector_lock);
  if (is_needed()) {
    const CollectionRequest request{cause, monotonic_nanos(), soft == SoftReferences::kClear};
    with_world_stopped(thread, [&] { the_heap->collect(Collection::kFull, request); });
  }
  collector_lock.unlock();
  if (are_turns_due()) give_turns(thread);
}

void collect_fully(Thread& thread) {
  collect_fully_if(thread, "System.gc()", SoftReferences::kAge, [] { return true; });
}

void collect_if_stress_is_due(Thread& thread) {
  constexpr uint64_t kCollectionsPerFull = 8;
  // Shared, it would be the one cache line that all threads fight for.
  static constinit thread_local uint64_t polls = 0;
  const uint64_t period = flags().StressGcEveryPoll;
  if (++polls % period != 0 || thread.critical_depth != 0) return;
  const Collection kind = polls / period % kCollectionsPerFull == 0 ? Collection::kFull : Collection::kYoung;
  lock_safely(thread, collector_lock);
  const std::lock_guard guard(collector_lock, std::adopt_lock);
  const CollectionRequest request{"Stress", monotonic_nanos()};
  with_world_stopped(thread, [&] { the_heap->collect(kind, request); });
}

int64_t last_full_collection_nanos() { return last_full_nanos; }

void enter_critical_section(Thread& thread) {
  while (thread.critical_depth == 0 && is_collection_due != 0) {
    const SafeScope safe(thread);
    futex_wait(is_collection_due, 1);
  }
  ++thread.critical_depth;
}

void leave_critical_section(Thread& thread) {
  if (--thread.critical_depth != 0 || is_collection_due == 0) return;
  ++critical_exits;
  futex_wake(critical_exits);
}

void wait_for_pending_references(Thread& thread) {
  while (is_in_lockstep(thread) && !the_heap->has_pending_references()) {
    end_turn(thread, Until::kNextTurn);
    await_turn(thread, Patience::kLimited);  // Not every collection is followed by turns.
  }
  sleep_through_collections(thread, [] { return the_heap->has_pending_references(); });
}

void wait_for_collection(Thread& thread, FunctionRef<bool()> is_done) {
  ++collection_watchers;
  sleep_through_collections(thread, is_done);
  --collection_watchers;
}

}  // namespace cortado
