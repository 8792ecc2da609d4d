// Access control (JVMS 5.4.4).
#pragma once

#include <string>

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

// The same package name and defining loader. An array is in its element's package.
bool same_runtime_package(const Class& one, const Class& other);

// Never collects. Takes module readability and exports into account.
bool can_access_class(const Class& accessor, const Class& target);
// Raises IllegalAccessError.
Result<void> check_class_access(Thread& thread, const Class& accessor, const Class& target);

// `referenced` is the class that the reference names, and `holder` the one that declares the member.
// May load nest hosts.
Result<bool> can_access_member(Thread& thread, Class& accessor, Class& referenced, Class& holder,
                               AccessFlags member_flags);
// These raise IllegalAccessError. The `clone` of an array counts as public.
Result<void> check_field_access(Thread& thread, Class& accessor, Class& referenced, Field& field);
Result<void> check_method_access(Thread& thread, Class& accessor, Class& referenced, Method& method);

// The class itself if it names no host, or one that fails to load or does not list it. Only a
// VirtualMachineError is raised.
Result<Class*> nest_host(Thread& thread, Class& cls);
Result<bool> are_nestmates(Thread& thread, Class& one, Class& other);

}  // namespace cortado
