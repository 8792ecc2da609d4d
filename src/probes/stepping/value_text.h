// Java values as one short line of UTF-8. Nothing here calls Java or reaches a safepoint.
#pragma once

#include <string>

#include "classfile/types.h"
#include "object/value.h"

namespace cortado {

// As in 7, 2.5, true, 'a', null, "text", int[3]{1, 2, 3} or java.util.HashMap.
std::string value_text(BasicType type, Value value);

}  // namespace cortado
