// -Xlog:gc*, in the shape of HotSpot's serial collector, which log viewers parse.
//
// A pause's lines are written after it, from its record, and bear the times of the events.
#pragma once

#include <cstdint>

namespace cortado {

void log_heap_configuration();

// The pauses from number `first` on, all within one stop of the world, which ended at `release_nanos`.
// No other collection runs meanwhile.
void log_pauses(uint64_t first, int64_t release_nanos);

void log_heap_at_exit();

}  // namespace cortado
