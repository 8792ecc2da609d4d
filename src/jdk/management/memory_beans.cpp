#include "jdk/management/memory_beans.h"

#include <algorithm>
#include <atomic>

#include "runtime/heap/global_handles.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"

namespace cortado::management {
namespace {

// Monitoring tools tell young from old by name. These are the names of HotSpot's serial collector,
// which has the same spaces and the same two algorithms.
constexpr const char* kPoolNames[] = {"CodeCache", "Metaspace", "Eden Space", "Survivor Space",
                                      "Tenured Gen"};
constexpr const char* kManagerNames[] = {"CodeCacheManager", "Metaspace Manager", "Copy", "MarkSweepCompact"};

constexpr int64_t kNoThreshold = -1;
constexpr const char* kExtendedCollector = "com/sun/management/internal/GarbageCollectorExtImpl";
constexpr const char* kCollectorFactory =
    "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/management/GarbageCollectorMXBean;";

constinit KnownClass factory{"sun/management/ManagementFactoryHelper"};
constinit KnownMethod create_pool{factory, "createMemoryPool",
                                  "(Ljava/lang/String;ZJJ)Ljava/lang/management/MemoryPoolMXBean;"};
constinit KnownMethod create_manager{factory, "createMemoryManager",
                                     "(Ljava/lang/String;)Ljava/lang/management/MemoryManagerMXBean;"};
constinit KnownMethod create_collector{factory, "createGarbageCollector", kCollectorFactory};
constinit KnownClass extended_collector{kExtendedCollector};
constinit KnownMethod create_extended_collector{extended_collector, "createGarbageCollector",
                                                kCollectorFactory};
constinit KnownClass memory_usage{"java/lang/management/MemoryUsage"};
constinit KnownMethod new_usage{memory_usage, "<init>", "(JJJJ)V"};

using BeanCell = std::atomic<HeapRef*>;
constinit std::array<BeanCell, kPools.size()> pool_beans{};
constinit std::array<BeanCell, kManagers.size()> manager_beans{};

// Of threads that race to make a bean, the first wins.
Handle<Object> publish(BeanCell& cell, Value bean) {
  const Handle<Object> made = new_global_handle(bean.as_ref());
  HeapRef* earlier = nullptr;
  if (cell.compare_exchange_strong(earlier, made.cell())) return made;
  delete_global_handle(made);
  return Handle<Object>(earlier);
}

size_t index_of(std::span<const BeanCell> cells, Handle<Object> bean) {
  const auto found = std::ranges::find(cells, bean.compressed(), [](const BeanCell& cell) {
    return Handle<Object>(cell.load()).compressed();
  });
  CHECK(found != cells.end());
  return found - cells.begin();
}

Result<Value> make_manager(Thread& thread, Manager manager) {
  const HandleScope scope(thread);
  const Handle<String> name = thread.root(TRY(new_string(thread, name_of(manager))));
  if (manager < Manager::kYoungCollector) return create_manager.call(thread, {name});
  // A program may run without the module jdk.management.
  const bool is_extended =
      TRY(try_load_class(thread, boot_loader(), Symbol::intern(kExtendedCollector))) != nullptr;
  return (is_extended ? create_extended_collector : create_collector).call(thread, {name, nullptr});
}

}  // namespace

bool manages(Manager manager, Pool pool) {
  switch (manager) {
    case Manager::kCodeCache: return pool == Pool::kCodeCache;
    case Manager::kMetaspace: return pool == Pool::kMetaspace;
    case Manager::kYoungCollector: return is_collected_by(pool, Collection::kYoung);
    case Manager::kFullCollector: return is_collected_by(pool, Collection::kFull);
  }
  UNREACHABLE();
}

const char* name_of(Manager manager) { return kManagerNames[static_cast<size_t>(manager)]; }

Result<Handle<Object>> bean_of(Thread& thread, Pool pool) {
  BeanCell& cell = pool_beans[static_cast<size_t>(pool)];
  if (HeapRef* made = cell.load()) return Handle<Object>(made);
  const HandleScope scope(thread);
  const Handle<String> name = thread.root(TRY(new_string(thread, kPoolNames[static_cast<size_t>(pool)])));
  return publish(cell, TRY(create_pool.call(thread, {name, is_in_heap(pool), kNoThreshold, kNoThreshold})));
}

Result<Handle<Object>> bean_of(Thread& thread, Manager manager) {
  BeanCell& cell = manager_beans[static_cast<size_t>(manager)];
  if (HeapRef* made = cell.load()) return Handle<Object>(made);
  return publish(cell, TRY(make_manager(thread, manager)));
}

Pool pool_of(Handle<Object> bean) { return kPools[index_of(pool_beans, bean)]; }
Manager manager_of(Handle<Object> bean) { return kManagers[index_of(manager_beans, bean)]; }

Collection collection_of(Handle<Object> collector) {
  return manager_of(collector) == Manager::kYoungCollector ? Collection::kYoung : Collection::kFull;
}

// kNoLimit becomes -1, which is how the library says it.
Result<Ref<Object>> new_memory_usage(Thread& thread, const SpaceUsage& usage) {
  return new_usage.construct(thread, {static_cast<int64_t>(usage.initial), static_cast<int64_t>(usage.used),
                                      static_cast<int64_t>(usage.committed),
                                      static_cast<int64_t>(std::max(usage.limit, usage.committed))});
}

}  // namespace cortado::management
