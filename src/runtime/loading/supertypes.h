// Loading and checking the direct supertypes of a class that is being defined (JVMS 5.3.5).
#pragma once

#include "runtime/loading/class_builder.h"

namespace cortado {

// Raises ClassCircularityError if this thread is already doing the same for `name`, and
// IncompatibleClassChangeError for a supertype of the wrong kind or a final one.
Result<Supertypes> load_supertypes(Thread& thread, LoaderData& loader, Arena& arena, const ClassFile& file,
                                   Symbol name);

// That each is accessible and, if sealed, permits the class.
Result<void> check_supertypes_allow(Thread& thread, const Class& cls);

}  // namespace cortado
