// Where the boot loader finds classes: patches, the module image, and the appended path.
#pragma once

#include <optional>

#include "runtime/loading/class_path.h"
#include "support/symbol.h"

namespace cortado {

class Thread;

// The bytes live as long as the VM. The source is empty for a class of the module image.
std::optional<ClassBytes> find_boot_class(Thread& thread, Symbol name);

// In any module of the JDK. Classes point into the mapped file.
std::optional<Bytes> find_module_class(Symbol module, Symbol name);
const void* module_image_address();

}  // namespace cortado
