// Run-time modules and packages (JVMS 5.3.6), as the library reports them to the VM.
#pragma once

#include "object/class.h"
#include "support/symbol.h"

namespace cortado {

// Both are null for an unnamed module, and the version if the module has none. Neither collects.
Symbol module_name_of(const Class& cls);
Symbol module_version_of(const Class& cls);

}  // namespace cortado
