// MemoryMXBean, MemoryPoolMXBean and MemoryManagerMXBean.
#include <vector>

#include "jdk/management/conversions.h"
#include "jdk/management/interface.h"
#include "jdk/management/memory_beans.h"
#include "jni/function_table.h"
#include "runtime/known.h"

namespace cortado::management {
namespace {

constinit KnownClass pool_interface{"java/lang/management/MemoryPoolMXBean"};
constinit KnownClass manager_interface{"java/lang/management/MemoryManagerMXBean"};

// Without a manager, all of them.
Result<Ref<ObjectArray>> pools_of(Thread& thread, Handle<Object> manager) {
  std::vector<Handle<Object>> beans;
  for (const Pool pool : kPools) {
    if (!manager || manages(manager_of(manager), pool)) beans.push_back(TRY(bean_of(thread, pool)));
  }
  return to_array(thread, pool_interface, beans);
}

Result<Ref<ObjectArray>> managers_of(Thread& thread, Handle<Object> pool) {
  std::vector<Handle<Object>> beans;
  for (const Manager manager : kManagers) {
    if (!pool || manages(manager, pool_of(pool))) beans.push_back(TRY(bean_of(thread, manager)));
  }
  return to_array(thread, manager_interface, beans);
}

Result<Ref<Object>> pool_usage(Thread& thread, Handle<Object> pool) {
  return new_memory_usage(thread, usage_of(pool_of(pool)));
}

Result<Ref<Object>> peak_pool_usage(Thread& thread, Handle<Object> pool) {
  return new_memory_usage(thread, peak_usage_of(pool_of(pool)));
}

Result<Ref<Object>> pool_collection_usage(Thread& thread, Handle<Object> pool) {
  if (!is_in_heap(pool_of(pool))) return Ref<Object>();
  return new_memory_usage(thread, usage_after_collection(pool_of(pool)));
}

Result<Ref<Object>> total_usage(Thread& thread, jboolean of_heap) {
  SpaceUsage total;
  for (const Pool pool : kPools) {
    if (is_in_heap(pool) != (of_heap != JNI_FALSE)) continue;
    const SpaceUsage usage = usage_of(pool);
    total.initial += usage.initial;
    total.used += usage.used;
    total.committed += usage.committed;
    total.limit = total.limit == kNoLimit || usage.limit == kNoLimit ? kNoLimit : total.limit + usage.limit;
  }
  return new_memory_usage(thread, total);
}

}  // namespace

void add_memory_functions(Interface& table) {
  table.get_memory_pools = jni_function<pools_of>;
  table.get_memory_managers = jni_function<managers_of>;
  table.get_pool_usage = jni_function<pool_usage>;
  table.get_peak_pool_usage = jni_function<peak_pool_usage>;
  table.get_pool_collection_usage = jni_function<pool_collection_usage>;
  table.get_memory_usage = jni_function<total_usage>;
}

}  // namespace cortado::management
