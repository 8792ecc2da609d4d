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

// With loader_tables_lock held, as `loader` is about to record `cls`. Returns the class that its
// constraints require for that name, which from now on is `cls` unless it was another already.
const Class* bind_constraint(LoaderData& loader, const Class& cls);

// While classes are unloaded.
void forget_unreached_constraints();

}  // namespace cortado
