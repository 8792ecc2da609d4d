// Brings methods into the state that running them would, without running them: an input may do anything.
#pragma once

#include "object/class.h"

namespace cortado {

class Thread;

// Translates the methods of a linked class, and those of its loader that they call, and links their sites.
// Sites that fail stay unlinked, and so do those with a bootstrap method. If `is_worn`, calls have met a
// second class and handlers have caught.
void warm_up(Thread& thread, Class& cls, bool is_worn);

}  // namespace cortado
