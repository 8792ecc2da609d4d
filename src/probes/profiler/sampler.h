// What decides when a thread's stack is sampled.
#pragma once

#include <cstdint>

#include "probes/profiler/profile.h"

namespace cortado {

// Each adds itself as an observer, and lasts as long as the process.

void start_time_sampling(Profile& profile, int64_t interval_nanos);
// The longest that any thread's clock keeps to.
int64_t real_interval_nanos();

void start_allocation_sampling(Profile& profile, uint64_t mean_bytes);

}  // namespace cortado
