// Frees the classes that a full collection has not reached; see docs/class-unloading.md.
#pragma once

#include <cstddef>

namespace cortado {

// After ClassMarking has finished, while the world is still stopped.
void unload_unreached_classes();
size_t unloaded_class_count();

}  // namespace cortado
