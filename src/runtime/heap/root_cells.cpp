#include "runtime/heap/root_cells.h"

#include <sys/mman.h>

#include "support/os.h"

namespace cortado {

std::span<HeapRef> reserve_root_cells(size_t bytes) {
  void* start = reserve_memory(bytes + page_size());
  if (start == nullptr) return {};
  if (!commit_memory(start, bytes)) {
    release_memory(start, bytes + page_size());
    return {};
  }
  // Most ranges never use more than their first page.
  madvise(start, bytes, MADV_NOHUGEPAGE);
  return {static_cast<HeapRef*>(start), bytes / sizeof(HeapRef)};
}

}  // namespace cortado
