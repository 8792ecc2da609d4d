#include "support/arena.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "support/check.h"
#include "support/fatal_errors.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

// Many arenas hold one small class or one compilation, so chunks start small and then double.
constexpr size_t kFirstChunkSize = 2 * KiB;
constexpr size_t kLargestChunkSize = 1 * MiB;

}  // namespace

struct Arena::Chunk {
  Chunk* next;
  size_t size;
};

Arena::~Arena() {
  while (chunks_ != nullptr) {
    Chunk* chunk = std::exchange(chunks_, chunks_->next);
    if (source_ != nullptr) {
      source_->give_back(chunk, chunk->size);
    } else {
      free_object_memory(chunk);
    }
  }
}

void* Arena::allocate_locked(size_t size, size_t alignment) {
  const FutexLock::Guard guard(lock_);
  return bump(size, alignment);
}

void* Arena::allocate_in_new_chunk(size_t size, size_t alignment) {
  const size_t needed = sizeof(Chunk) + alignment + size;
  const size_t chunk_size =
      std::max(needed, std::clamp(std::bit_floor(committed()), kFirstChunkSize, kLargestChunkSize));
  auto* chunk = static_cast<Chunk*>(source_ != nullptr ? source_->take(chunk_size)
                                                       : allocate_object_memory(chunk_size, Contents::kZero));
  if (chunk == nullptr) give_up("out of native memory allocating {} bytes", chunk_size);
  *chunk = {std::exchange(chunks_, chunk), chunk_size};
  committed_.store(committed() + chunk_size, std::memory_order_relaxed);

  const uintptr_t start = align_up(reinterpret_cast<uintptr_t>(chunk + 1), alignment);
  const uintptr_t end = reinterpret_cast<uintptr_t>(chunk) + chunk_size;
  // After a large request the old chunk may still be the one with more room.
  if (end - (start + size) > end_ - top_) {
    top_ = start + size;
    end_ = end;
  }
  return reinterpret_cast<void*>(start);
}

}  // namespace cortado
