// How a method handle calls a method that its class inherits from an interface.
//
// Such a method has no vtable index for linkToVirtual, and the library refuses linkToInterface in a
// handle that was looked up in a class. So the handle calls a dispatcher with linkToSpecial: a hidden
// native method of the same name and descriptor, which selects the real one and calls it.
#pragma once

#include "object/method.h"

namespace cortado {

// `method` is an instance method of an interface. Never collects.
Method& interface_dispatcher_for(Method& method);

}  // namespace cortado
