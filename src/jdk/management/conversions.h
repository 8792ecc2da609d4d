// Times and lists in the forms that the beans take.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/known.h"

namespace cortado::management {

inline constexpr int64_t kNanosPerMilli = 1'000'000;

// Since the epoch.
int64_t start_time_millis();
// For a point in monotonic time.
int64_t as_uptime_millis(int64_t nanos);

Result<Ref<ObjectArray>> to_array(Thread& thread, KnownClass& element,
                                  std::span<const Handle<Object>> objects);

}  // namespace cortado::management
