// The interface through which the JDK's libmanagement and libmanagement_ext ask the VM.
//
// The JDK ships no header for it, and the layout changes between releases. This is JDK 17's.
#pragma once

#include <jni.h>

#include <cstddef>
#include <cstdint>

namespace cortado::management {

inline constexpr jint kVersion = 0x20030000;

// The bits of the word that get_optional_support fills.
enum Feature : uint32_t {
  kCompilationTime = 1 << 1,
  kContentionTimes = 1 << 2,
  kOwnCpuTime = 1 << 3,
  kOthersCpuTime = 1 << 4,
  kMonitorUsage = 1 << 5,
  kSynchronizerUsage = 1 << 6,
  kAllocatedBytes = 1 << 7,
};

enum class Counter : jint {
  kLoadedClasses = 1,
  kUnloadedClasses = 2,
  kStartedThreads = 3,
  kLiveThreads = 4,
  kPeakThreads = 5,
  kDaemonThreads = 6,
  kStartTime = 7,
  kCompilationTime = 8,
  kCollectionTime = 9,
  kCollections = 10,
  kUptime = 11,
  kFlags = 104,
  kInternalThreads = 109,
  kProcessId = 201,
  kPhysicalMemory = 202,
  kCollectorAttributes = 401,
};
// Also for a thread that is not alive.
inline constexpr jlong kUnavailable = -1;

enum class Switch : jint {
  kVerboseGc = 21,
  kVerboseClass = 22,
  kContentionTimes = 23,
  kCpuTime = 24,
  kAllocatedBytes = 25,
};

enum class Statistic : jint { kPeakThreads = 801, kContentionTimes = 803, kPeakPoolUsage = 805 };

struct FlagRecord {
  enum class Type : jint { kBoolean = 1, kString = 2, kLong = 3 };
  enum class Origin : jint { kDefault = 1, kCommandLine = 2, kErgonomic = 6 };

  jstring name;  // Null for a flag that does not exist.
  jvalue value;
  Type type;
  Origin origin;
  uint32_t is_writable : 1;
  uint32_t is_public : 1;
  void* reserved[2];
};
static_assert(sizeof(FlagRecord) == 48);

struct CollectorAttribute {
  const char* name;
  char type;  // A descriptor letter.
  const char* description;
};

// The caller supplies the arrays.
struct CollectionRecord {
  jlong number;  // Zero if there has been none.
  jlong start_millis;
  jlong end_millis;
  jobjectArray usage_before;
  jobjectArray usage_after;
  jint attribute_room;
  jvalue* attributes;
  jint attribute_count;
};

// A slot without a signature is null: the library calls it only for a feature that is reported as
// unsupported, or not at all.
struct Interface {
  void* reserved[2];
  jint (*get_version)(JNIEnv*);
  jint (*get_optional_support)(JNIEnv*, uint32_t* features);
  jint (*get_thread_info)(JNIEnv*, jlongArray ids, jint max_depth, jobjectArray infos);
  jobjectArray (*get_memory_pools)(JNIEnv*, jobject manager);
  jobjectArray (*get_memory_managers)(JNIEnv*, jobject pool);
  jobject (*get_pool_usage)(JNIEnv*, jobject pool);
  jobject (*get_peak_pool_usage)(JNIEnv*, jobject pool);
  jlong (*get_allocated_bytes)(JNIEnv*, jlong id);
  void (*get_allocated_bytes_of_each)(JNIEnv*, jlongArray ids, jlongArray sizes);
  jobject (*get_memory_usage)(JNIEnv*, jboolean of_heap);
  jlong (*get_counter)(JNIEnv*, jobject collector, Counter);
  jboolean (*get_switch)(JNIEnv*, Switch);
  jboolean (*set_switch)(JNIEnv*, Switch, jboolean is_on);
  void* get_counters;
  jobjectArray (*find_monitor_deadlocks)(JNIEnv*);
  void* get_total_cpu_time;
  jobjectArray (*get_flag_names)(JNIEnv*);
  jint (*get_flags)(JNIEnv*, jobjectArray names, FlagRecord* records, jint count);
  jint (*get_internal_thread_times)(JNIEnv*, jobjectArray names, jlongArray times);
  jboolean (*reset_statistic)(JNIEnv*, jvalue subject, Statistic);
  void* set_pool_sensor;
  void* set_pool_threshold;
  jobject (*get_pool_collection_usage)(JNIEnv*, jobject pool);
  jint (*get_collector_attributes)(JNIEnv*, jobject collector, CollectorAttribute* attributes, jint count);
  void (*get_last_collection)(JNIEnv*, jobject collector, CollectionRecord* record);
  jlong (*get_cpu_time)(JNIEnv*, jlong id, jboolean with_system_time);
  void (*get_cpu_time_of_each)(JNIEnv*, jlongArray ids, jlongArray times, jboolean with_system_time);
  jint (*dump_heap)(JNIEnv*, jstring path, jboolean only_live);
  jobjectArray (*find_deadlocks)(JNIEnv*, jboolean only_monitors);
  void (*set_flag)(JNIEnv*, jstring name, jvalue value);
  jlong (*get_total_allocated_bytes)(JNIEnv*);
  jobjectArray (*dump_threads)(JNIEnv*, jlongArray ids, jboolean with_monitors, jboolean with_synchronizers,
                               jint max_depth);
  void (*set_collection_notifications)(JNIEnv*, jobject collector, jboolean is_on);
  void* diagnostic_commands[5];
};
static_assert(offsetof(Interface, get_counter) == 12 * sizeof(void*));
static_assert(offsetof(Interface, get_total_allocated_bytes) == 32 * sizeof(void*));

// Each topic fills its own slots.
void add_counter_functions(Interface& table);
void add_flag_functions(Interface& table);
void add_memory_functions(Interface& table);
void add_collection_functions(Interface& table);
void add_thread_info_functions(Interface& table);
void add_thread_usage_functions(Interface& table);

jlong flag_count();

}  // namespace cortado::management
