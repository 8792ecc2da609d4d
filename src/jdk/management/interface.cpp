#include "jdk/management/interface.h"

#include "jni/entry.h"
#include "runtime/throwables.h"

namespace cortado {
namespace management {
namespace {

jint get_optional_support(JNIEnv* /*env*/, uint32_t* features) {
  *features = kCompilationTime | kContentionTimes | kOwnCpuTime | kOthersCpuTime | kMonitorUsage |
              kSynchronizerUsage | kAllocatedBytes;
  return 0;
}

jint dump_heap(JNIEnv* env, jstring /*path*/, jboolean /*only_live*/) {
  enter_vm(env, [](Thread& thread) {
    return raise(thread, Throwable::kUnsupportedOperationException, "Cortado does not write heap dumps");
  });
  return JNI_ERR;
}

Interface make_interface() {
  Interface table{};
  table.get_version = [](JNIEnv*) { return kVersion; };
  table.get_optional_support = get_optional_support;
  table.dump_heap = dump_heap;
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
