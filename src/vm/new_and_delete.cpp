// Lets a start-up image hold standard containers. Only libjvm.so has this file, and it exports none of it.
#include <new>

#include "support/fatal_errors.h"
#include "support/image_memory.h"

void* operator new(size_t size) {
  void* memory = cortado::allocate_object_memory(size != 0 ? size : 1, cortado::Contents::kAny);
  if (memory == nullptr) cortado::give_up("out of native memory allocating {} bytes", size);
  return memory;
}

void operator delete(void* memory) noexcept { cortado::free_object_memory(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { cortado::free_object_memory(memory); }
