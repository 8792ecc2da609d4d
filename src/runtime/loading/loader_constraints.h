// Loading constraints (JVMS 5.3.4): loaders that share a member must agree on the classes it names.
#pragma once

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Constrains each class that a field or method descriptor names. Returns the first name on which
// the two loaders already disagree, or null. Never collects.
Symbol constrain_descriptor(Symbol descriptor, LoaderData& one, LoaderData& other);

// For a member that `accessor` has resolved. These raise LinkageError.
Result<void> add_loader_constraints(Thread& thread, const Class& accessor, const Field& field);
Result<void> add_loader_constraints(Thread& thread, const Class& accessor, const Method& method);

}  // namespace cortado
