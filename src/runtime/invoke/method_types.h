// Descriptors to and from the Class and MethodType objects that java.lang.invoke has for them.
#pragma once

#include <string_view>

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// The type that a field descriptor, or V, names in `owner`, which must have access to it.
Result<Class*> resolve_type(Thread& thread, Class& owner, std::string_view descriptor);

// For a method descriptor in `owner`, which must have access to each class in it.
Result<Ref<Object>> make_method_type(Thread& thread, Class& owner, Symbol descriptor);

// Of a MethodType, a Class, or a String that is a descriptor already. Never collects.
Symbol descriptor_of_type(Ref<Object> type, SymbolOwner& symbols);

}  // namespace cortado
