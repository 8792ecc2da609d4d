// Resolving the member of a method handle, with the errors of the instruction that it behaves like
// (JVMS 5.4.3.5).
#pragma once

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

struct MemberQuery {
  ReferenceKind kind;
  Class& referenced;
  Symbol name;
  Symbol descriptor;
};

struct QueryContext {
  Class* caller = nullptr;         // Null for the library's trusted lookups, which skip every check.
  bool constrains_loaders = true;  // Not for the public lookup, whose class is only nominal.
  bool is_speculative = false;     // A missing member gives null, and no error is made.
};

// Links the referenced class.
Result<Method*> resolve_handle_method(Thread& thread, const MemberQuery& query, const QueryContext& context);
// Access to a field, and whether it is static, are for the library to check.
Result<Field*> resolve_handle_field(Thread& thread, const MemberQuery& query, const QueryContext& context);

}  // namespace cortado
