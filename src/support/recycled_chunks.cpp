#include "support/recycled_chunks.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace cortado {

RecycledChunks::~RecycledChunks() {
  for (const auto& [size, chunk] : kept_) std::free(chunk);
}

void* RecycledChunks::take(size_t size) {
  const auto kept = std::ranges::find(kept_, size, &std::pair<size_t, void*>::first);
  if (kept == kept_.end()) return std::calloc(1, size);
  void* chunk = kept->second;
  kept_.erase(kept);
  room_ += size;
  return std::memset(chunk, 0, size);
}

void RecycledChunks::give_back(void* chunk, size_t size) {
  // An odd size came from one large request, and is unlikely to be asked for again.
  if (size > room_ || !std::has_single_bit(size)) return std::free(chunk);
  kept_.emplace_back(size, chunk);
  room_ -= size;
}

}  // namespace cortado
