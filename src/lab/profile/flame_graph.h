// A flame graph with callers above their callees, which zooms on a click and searches by name.
#pragma once

#include "lab/html/element.h"
#include "lab/profile/collapsed_stacks.h"

namespace cortado::lab {

// An <svg> with its own style and script, for a page or as a file by itself.
html::Element flame_graph(const CollapsedStacks& stacks, bool is_of_allocations);

}  // namespace cortado::lab
