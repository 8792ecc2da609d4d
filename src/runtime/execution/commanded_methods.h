// Methods as compile commands name them.
#pragma once

#include "object/class.h"
#include "support/compile_commands.h"

namespace cortado {

inline MethodName name_for_commands(const Method& method) {
  return {method.holder->name.view(), method.name.view(), method.descriptor.view()};
}

}  // namespace cortado
