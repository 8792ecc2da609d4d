// Deriving a class from a class file (JVMS 5.3.5).
#pragma once

#include "runtime/loading/loading.h"

namespace cortado {

// As define_class(), for bytes that live as long as the group and so need no copy.
Result<Class*> define_class_in_place(Thread& thread, LoaderData& loader, ClassGroup& group,
                                     const ClassDefinition& definition);

// Whether the flags ask for format checks and verification of this loader's classes.
bool verifies_classes_of(const LoaderData& loader);

}  // namespace cortado
