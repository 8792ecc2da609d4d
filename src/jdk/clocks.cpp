// The monotonic clock and the wall clock.
#include <ctime>

#include "jdk/bind_native.h"
#include "jni/entry.h"
#include "support/os.h"

namespace cortado {
namespace {

timespec wall_clock() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return now;
}

int64_t nano_time(Thread& /*thread*/) { return monotonic_nanos(); }

int64_t current_time_millis(Thread& /*thread*/) { return wall_clock_millis(); }

// Nanoseconds since `epoch_second`, or -1 to make the library choose a nearer one.
int64_t nano_time_adjustment(Thread& /*thread*/, int64_t epoch_second) {
  constexpr int64_t kReach = int64_t{1} << 32;
  const timespec now = wall_clock();
  if (epoch_second <= now.tv_sec - kReach || epoch_second >= now.tv_sec + kReach) return -1;
  return (now.tv_sec - epoch_second) * 1'000'000'000 + now.tv_nsec;
}

}  // namespace

NativeTable clock_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<nano_time>("nanoTime"),
      bind_native<current_time_millis>("currentTimeMillis"),
  };
  return kTable;
}

NativeTable wall_clock_natives() {
  static constexpr NativeMethod kTable[] = {bind_native<nano_time_adjustment>("getNanoTimeAdjustment")};
  return kTable;
}

JVM_EXPORT jlong JVM_NanoTime(JNIEnv* /*env*/, jclass /*system*/) { return monotonic_nanos(); }

JVM_EXPORT jlong JVM_CurrentTimeMillis(JNIEnv* env, jclass /*system*/) {
  return enter_vm<current_time_millis>(env);
}

JVM_EXPORT jlong JVM_GetNanoTimeAdjustment(JNIEnv* env, jclass /*vm*/, jlong epoch_second) {
  return enter_vm<nano_time_adjustment>(env, epoch_second);
}

}  // namespace cortado
