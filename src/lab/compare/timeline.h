// What the VM did during one run, from the Chrome trace that -XX:TimelineFile writes.
#pragma once

#include "lab/document.h"

namespace cortado::lab {

// A setting's "timeline" field. `started` is the process's start, in seconds of the trace's clock.
Json timeline_json(const Json& trace, double started);

}  // namespace cortado::lab
