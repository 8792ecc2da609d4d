// Keeps the chunks of one short-lived arena for the next, which then touches no fresh pages.
//
// Threads: one at a time.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "support/arena.h"

namespace cortado {

class RecycledChunks final : public ChunkSource {
 public:
  explicit RecycledChunks(size_t most_kept) : room_(most_kept) {}
  ~RecycledChunks();

  void* take(size_t size) override;
  void give_back(void* chunk, size_t size) override;

 private:
  std::vector<std::pair<size_t, void*>> kept_;
  size_t room_;
};

}  // namespace cortado
