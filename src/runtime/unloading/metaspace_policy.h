// Decides when the growth of class metadata calls for a full collection, and when it must end.
#pragma once

#include <cstddef>

#include "support/result.h"

namespace cortado {

class Thread;

// Before a class is defined. May collect, and raises OutOfMemoryError if that leaves no room.
Result<void> make_room_for_class(Thread& thread, size_t file_size, bool is_unloadable);
// After each full collection.
void set_metaspace_threshold();

}  // namespace cortado
