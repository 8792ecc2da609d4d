// Selecting the method that a call runs (JVMS 5.4.6).
//
// A vtable holds only methods that classes declare. A call that resolves to a method of an
// interface, even by invokevirtual, dispatches through an InterfaceSelector.
#pragma once

#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

// The one selector for this pair.
InterfaceSelector& selector_for(Class& interface, Method& method);

// Raises the errors of invokeinterface, and records a success in the receiver's lookup cache.
Result<Method*> select_interface_method(Thread& thread, Class& receiver, InterfaceSelector& selector);

// While classes are unloaded.
void forget_unreached_selections(const Class& interface);

// For reflection and JNI: dispatches on any instance method.
Result<Method*> select_method(Thread& thread, Class& receiver, Method& method);

// What invokespecial runs, where `start` is the class at which the search begins (JVMS 6.5).
Result<Method*> select_special_method(Thread& thread, Class& start, Method& resolved);

// For the call of a method without code.
Thrown raise_abstract_method(Thread& thread, Method& method, Class* receiver);

}  // namespace cortado
