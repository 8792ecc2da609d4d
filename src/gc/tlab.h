// A thread-local allocation buffer: a piece of eden that one thread fills by bumping a pointer.
//
// Invariant: the memory from top to end is zero. Both are null when the thread has no buffer.
// Threads:   its owner alone, or the collector while the world is stopped. Machine code bumps `top`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

struct Tlab {
  std::byte* try_allocate(size_t size) {
    if (static_cast<size_t>(end - top) < size) return nullptr;
    std::byte* memory = top;
    top += size;
    return memory;
  }

  uint64_t allocated_bytes() const { return retired_bytes + (top - start); }

  std::byte* top = nullptr;
  std::byte* end = nullptr;
  std::byte* start = nullptr;
  uint64_t retired_bytes = 0;  // In earlier buffers, and outside any.
  size_t next_size = 0;
};

}  // namespace cortado
