// Does ahead of time what the listed classes and methods would need at their first use.
#pragma once

#include "image/image_list.h"
#include "support/result.h"

namespace cortado {

struct Method;

// Loads, links and translates, and links the call sites that need the library to run.
Result<void> preload(Thread& thread, const ImageList& list);

// Initialises the classes that have no initialiser, and links the other sites. Runs no Java code.
Result<void> prelink(Thread& thread, const ImageList& list);

// Those of the listed methods as they are now, and then those that their sites came to need in the run.
Result<void> generate_handlers(Thread& thread, const ImageList& list);
void renew_handlers(const Method& method);

}  // namespace cortado
