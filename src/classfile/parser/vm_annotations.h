// Finds the annotations with which the JDK speaks to the VM.
#pragma once

#include "classfile/class_file.h"

namespace cortado {

// `annotations` is the body of a RuntimeVisibleAnnotations attribute. A malformed one is not a
// format error (JVMS 4.8); the search just ends there.
VmAnnotations find_vm_annotations(const ConstantPool& pool, Bytes annotations);

}  // namespace cortado
