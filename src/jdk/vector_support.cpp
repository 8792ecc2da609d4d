// The Vector API, which runs on its own Java code because no compiler here knows vectors.
#include "jdk/bind_native.h"

namespace cortado {
namespace {

// Unlike its namesakes, this one is declared to return an int, which nobody reads.
int32_t register_nothing(Thread& /*thread*/) { return 0; }

// With this answer the library falls back on its smallest shape.
int32_t max_lane_count(Thread& /*thread*/, Class* /*element*/) { return -1; }

}  // namespace

NativeTable vector_support_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<register_nothing>("registerNatives"),
      bind_native<max_lane_count>("getMaxLaneCount"),
  };
  return kTable;
}

}  // namespace cortado
