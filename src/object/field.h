// A field of a loaded class.
#pragma once

#include "classfile/class_file.h"
#include "object/layout.h"
#include "support/symbol.h"

namespace cortado {

class Class;

struct Field {
  Class* holder;
  const FieldInfo* info;  // Null for a field that the VM injects; reflection does not see those.
  Symbol name;
  Symbol descriptor;
  AccessFlags flags;
  BasicType type;
  bool is_stable;         // @Stable: constant once it holds anything but the default.
  bool is_trusted_final;  // Final, and not even reflection can change it.
  ByteOffset offset;      // In the instance; if static, in the holder's mirror.
};

}  // namespace cortado
