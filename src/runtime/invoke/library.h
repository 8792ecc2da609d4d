// The classes of java.lang.invoke that several files here name.
#pragma once

#include "runtime/known.h"

namespace cortado::known {

inline constinit KnownClass method_handle_natives{"java/lang/invoke/MethodHandleNatives"};

}  // namespace cortado::known
