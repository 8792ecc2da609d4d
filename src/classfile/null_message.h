// The message of a NullPointerException that an instruction raised (JEP 358), in HotSpot's words.
#pragma once

#include <optional>
#include <string>

#include "classfile/class_file.h"

namespace cortado {

// Such as `Cannot read field "x" because "this.next" is null`. Nothing if the instruction at `bci`
// dereferences nothing, as when the program made the exception itself.
std::optional<std::string> explain_null_pointer(const MethodInfo& method, const ConstantPool& pool, Bci bci);

}  // namespace cortado
