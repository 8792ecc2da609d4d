// What a class file says of a class's place among others: nesting, nests and sealing.
//
// Every function takes arrays and primitive types too.
#pragma once

#include <cstdint>
#include <vector>

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

// As the source code declared them, which for a nested class is not what its access flags say.
uint16_t source_modifiers(const Class& cls);
bool is_record(const Class& cls);

// Null for a top-level or anonymous class.
Symbol nested_simple_name(const Class& cls);
// Null unless `cls` is a member class. Raises IncompatibleClassChangeError if the class around it
// does not know of it.
Result<Class*> declaring_class(Thread& thread, Class& cls);
Result<std::vector<Class*>> member_classes(Thread& thread, Class& cls);

// These leave out a class that fails to load. The host of a nest comes first.
Result<std::vector<Class*>> nest_members(Thread& thread, Class& cls);
Result<std::vector<Class*>> permitted_subclasses(Thread& thread, Class& cls);

}  // namespace cortado
