// The library's performance counters. They live in private memory, which no other process can watch.
#include <algorithm>
#include <cstring>

#include "jdk/bind_native.h"
#include "jni/direct_buffers.h"
#include "runtime/throwables.h"
#include "support/arena.h"
#include "support/log.h"

namespace cortado {
namespace {

using Self = Ref<Object>;

constexpr int64_t kTicksPerSecond = 1'000'000'000;

void* allocate_counter(size_t size) {
  static Arena& counters = *new Arena(Arena::Sharing::kShared);
  return counters.allocate(size);
}

Result<Ref<Object>> create_long(Thread& thread, Self /*perf*/, Ref<String> name, int32_t /*variability*/,
                                int32_t /*units*/, int64_t value) {
  if (!name) return raise(thread, Throwable::kNullPointerException);
  return new_direct_buffer(thread, new (allocate_counter(sizeof value)) int64_t(value), sizeof value);
}

Result<Ref<Object>> create_byte_array(Thread& thread, Self /*perf*/, Ref<String> name,
                                      int32_t /*variability*/, int32_t /*units*/, Ref<ByteArray> value,
                                      int32_t max_length) {
  if (!name || !value) return raise(thread, Throwable::kNullPointerException);
  if (max_length < 0) return raise(thread, Throwable::kIllegalArgumentException);
  const int64_t size = int64_t{max_length} + 1;  // The text ends in a NUL.
  void* memory = allocate_counter(size);
  std::memcpy(memory, value->elements().data(), std::min(value->length(), max_length));
  return new_direct_buffer(thread, memory, size);
}

Result<Ref<Object>> attach(Thread& thread, Self /*perf*/, Ref<String> /*user*/, int32_t process,
                           int32_t /*mode*/) {
  return raisef(thread, Throwable::kIllegalArgumentException, "Cannot map the counters of process {}",
                process);
}

// Nothing is ever attached.
void detach(Thread& /*thread*/, Self /*perf*/, Ref<Object> /*buffer*/) {}

int64_t ticks_since_start(Thread& /*thread*/, Self /*perf*/) {
  return static_cast<int64_t>(uptime_seconds() * kTicksPerSecond);
}

int64_t tick_frequency(Thread& /*thread*/, Self /*perf*/) { return kTicksPerSecond; }

}  // namespace

NativeTable perf_natives() {
  static constexpr NativeMethod kTable[] = {
      kNothingToRegister,
      bind_native<create_long>("createLong"),
      bind_native<create_byte_array>("createByteArray"),
      bind_native<attach>("attach"),
      bind_native<detach>("detach"),
      bind_native<ticks_since_start>("highResCounter"),
      bind_native<tick_frequency>("highResFrequency"),
  };
  return kTable;
}

}  // namespace cortado
