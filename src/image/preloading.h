// Does ahead of time what the listed classes and methods would need at their first use.
#pragma once

#include "image/image_list.h"
#include "support/result.h"

namespace cortado {

// Loads, links and translates, and links the call sites that need the library to run.
Result<void> preload(Thread& thread, const ImageList& list);

// Initialises the classes that have no initialiser, and links the other sites. Runs no Java code.
Result<void> prelink(Thread& thread, const ImageList& list);

}  // namespace cortado
