// Choosing where values are at a place that several edges reach. Each edge then moves them there.
#pragma once

#include <span>

#include "jit/template/frame_state.h"
#include "jit/template/loops.h"

namespace cortado {

// Keeps what is known on all the edges. Values stay where the edge with the most registers has them,
// or of several such edges the first.
Snapshot merge(std::span<const Snapshot> edges, FrameState& state, Arena& arena);

// Forgets what the loop may change, and gives registers to the slots that it uses most. The loop's own
// slots start at `first_slot`.
Snapshot plan_loop_header(Snapshot entry, const Loop& loop, uint32_t first_slot, FrameState& state,
                          Arena& arena);

}  // namespace cortado
