// The Java objects that stand for memory pools and their managers. Each is made once, at first need.
#pragma once

#include <array>
#include <cstdint>

#include "object/ref.h"
#include "runtime/monitoring/memory_pools.h"
#include "support/result.h"

namespace cortado {
class Thread;
}

namespace cortado::management {

enum class Manager : uint8_t { kCodeCache, kMetaspace, kYoungCollector, kFullCollector };
inline constexpr std::array kManagers = {Manager::kCodeCache, Manager::kMetaspace, Manager::kYoungCollector,
                                         Manager::kFullCollector};

constexpr Manager collector_for(Collection collection) {
  return collection == Collection::kYoung ? Manager::kYoungCollector : Manager::kFullCollector;
}
bool manages(Manager manager, Pool pool);
const char* name_of(Manager manager);

// Global handles.
Result<Handle<Object>> bean_of(Thread& thread, Pool pool);
Result<Handle<Object>> bean_of(Thread& thread, Manager manager);

// Only the VM makes beans, so these know every one that the library can pass.
Pool pool_of(Handle<Object> bean);
Manager manager_of(Handle<Object> bean);
Collection collection_of(Handle<Object> collector);

// A java.lang.management.MemoryUsage.
Result<Ref<Object>> new_memory_usage(Thread& thread, const SpaceUsage& usage);

}  // namespace cortado::management
