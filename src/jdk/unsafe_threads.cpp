// What Unsafe does to threads: parking, throwing, and telling how busy the machine is.
#include <cstdlib>

#include "jdk/bind_native.h"
#include "runtime/threads/parking.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

using Self = Ref<Object>;

void park_current(Thread& thread, Self /*unsafe*/, bool is_absolute, int64_t time) {
  park(thread, is_absolute, time);
}

void unpark_other(Thread& /*thread*/, Self /*unsafe*/, Ref<Object> java_thread) { unpark(java_thread); }

Result<void> throw_exception(Thread& thread, Self /*unsafe*/, Ref<Object> throwable) {
  if (!throwable) return raise(thread, Throwable::kNullPointerException);
  return thread.rethrow(throwable);
}

int32_t load_average(Thread& /*thread*/, Self /*unsafe*/,
                     Ref<PrimitiveArray<double, BasicType::kDouble>> samples, int32_t count) {
  return getloadavg(samples->elements().data(), count);
}

}  // namespace

NativeTable unsafe_thread_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<park_current>("park"),
      bind_native<unpark_other>("unpark"),
      bind_native<throw_exception>("throwException"),
      bind_native<load_average>("getLoadAverage0"),
  };
  return kTable;
}

}  // namespace cortado
