#include "jdk/management/interface.h"

#include <cstring>

#include "jni/entry.h"
#include "jni/function_table.h"
#include "runtime/heap/collection.h"
#include "runtime/heap/strings.h"
#include "runtime/monitoring/heap_dump.h"
#include "runtime/throwables.h"

namespace cortado {
namespace management {
namespace {

jint get_optional_support(JNIEnv* /*env*/, uint32_t* features) {
  *features = kCompilationTime | kContentionTimes | kOwnCpuTime | kOthersCpuTime | kMonitorUsage |
              kSynchronizerUsage | kAllocatedBytes;
  return 0;
}

Result<jint> write_heap_dump(Thread& thread, Handle<String> path, jboolean only_live) {
  if (!path) return raise(thread, Throwable::kNullPointerException, "the file name is null");
  // A dump skips most garbage anyway, but not weak referents or classes that could be unloaded.
  if (only_live == JNI_TRUE)
    collect_fully_if(thread, "Heap Dump Initiated GC", SoftReferences::kAge, [] { return true; });
  const int error = dump_heap(thread, to_modified_utf8(path.get())).error;
  if (error != 0) return raise(thread, Throwable::kIOException, std::strerror(error));
  return 0;
}

Interface make_interface() {
  Interface table{};
  table.get_version = [](JNIEnv*) { return kVersion; };
  table.get_optional_support = get_optional_support;
  table.dump_heap = jni_function<write_heap_dump>;
  add_counter_functions(table);
  add_flag_functions(table);
  add_memory_functions(table);
  add_collection_functions(table);
  add_thread_info_functions(table);
  add_thread_usage_functions(table);
  return table;
}

}  // namespace
}  // namespace management

JVM_EXPORT void* JVM_GetManagement(jint version) {
  static management::Interface table = management::make_interface();
  return version == management::kVersion ? &table : nullptr;
}

}  // namespace cortado
