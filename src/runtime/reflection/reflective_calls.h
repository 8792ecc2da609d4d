// Method.invoke and Constructor.newInstance, once the library has checked access.
//
// A bad receiver or argument raises IllegalArgumentException or NullPointerException. What the call
// itself throws comes wrapped in an InvocationTargetException.
#pragma once

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// `arguments` may be null for none. A primitive result is boxed.
Result<Ref<Object>> invoke_reflected_method(Thread& thread, Handle<Object> reflected, Handle<Object> receiver,
                                            Handle<ObjectArray> arguments);
Result<Ref<Object>> invoke_reflected_constructor(Thread& thread, Handle<Object> reflected,
                                                 Handle<ObjectArray> arguments);

}  // namespace cortado
