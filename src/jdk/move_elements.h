// Copying that never shows another thread half of an element.
#pragma once

#include <cstddef>

namespace cortado {

// Like memmove, which promises no such thing. Each unit of up to 8 bytes to which both addresses and
// the size are aligned is read and written whole.
void move_elements(void* to, const void* from, size_t size);

}  // namespace cortado
