// What a thread is spending its time on, as the profiler divides it.
#pragma once

#include <cstdint>

namespace cortado {

enum class Activity : uint8_t { kInterpreter, kCompiledCode, kCompiler, kCollector, kNative, kRuntime };

// Within the VM's own code. The profiler tells the other activities by the thread's pc and stack.
inline constinit thread_local volatile Activity vm_activity = Activity::kRuntime;

// Nothing inside may call Java.
class ActivityScope {
 public:
  explicit ActivityScope(Activity activity) : outer_(vm_activity) { vm_activity = activity; }
  ~ActivityScope() { vm_activity = outer_; }
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;

 private:
  Activity outer_;
};

}  // namespace cortado
