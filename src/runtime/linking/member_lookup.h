// Finding a member in a class and its supertypes (JVMS 5.4.3.2 to 5.4.3.4).
//
// These give null if there is no such member. They check no access, and never load or collect.
#pragma once

#include <vector>

#include "object/class.h"

namespace cortado {

// Fields that the VM injects are not found.
Field* lookup_field(Class& cls, Symbol name, Symbol descriptor);

// Signature-polymorphic methods match only their declared descriptor; see below.
Method* lookup_method(Class& cls, Symbol name, Symbol descriptor);
Method* lookup_interface_method(Class& interface, Symbol name, Symbol descriptor);

// The signature-polymorphic method (JVMS 2.9.3) of this name that `cls` declares, or that it
// inherits with no other method of the name in between.
Method* lookup_signature_polymorphic(Class& cls, Symbol name);
bool is_signature_polymorphic(const Method& method);

// The instance methods of superinterfaces of `cls` that no subinterface among them redeclares.
std::vector<Method*> maximally_specific_methods(Class& cls, Symbol name, Symbol descriptor);

}  // namespace cortado
