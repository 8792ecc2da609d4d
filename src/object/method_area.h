// The address range of class metadata and generated code.
//
// It lies in the low 2 GiB, so machine code names any class, method, root cell or instruction with
// a 32-bit immediate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/arena.h"

namespace cortado {

// Reserves the range; false if there is no room. Later calls do nothing.
[[nodiscard]] bool reserve_method_area(size_t code_cache_size);

// Reserved and inaccessible; the code cache maps it.
std::span<std::byte> code_cache_range();

// Memory for arenas that hold metadata. Thread-safe.
ChunkSource& metaspace();
size_t metaspace_committed();
size_t metaspace_capacity();
// Gives the system the pages that no chunk uses.
void return_free_metaspace();
// The part that has ever been handed out, all of it readable.
std::span<const std::byte> metaspace_range();
// That part has just been mapped from a start-up image.
void adopt_mapped_metaspace();

inline uint32_t low_address(const void* address) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address));
}
template <typename T>
T* from_low_address(uint32_t address) {
  return reinterpret_cast<T*>(uintptr_t{address});
}

}  // namespace cortado
