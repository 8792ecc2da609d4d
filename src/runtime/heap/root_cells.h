// Address space for handles, whose cells must never move.
#pragma once

#include <cstddef>
#include <span>

#include "object/layout.h"

namespace cortado {

// Null cells that take memory only once touched, followed by a guard page. Empty on failure.
std::span<HeapRef> reserve_root_cells(size_t bytes);

}  // namespace cortado
