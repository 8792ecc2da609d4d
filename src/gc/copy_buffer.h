// A piece of a survivor space or of old, into which one worker copies objects.
//
// What is left over goes back to the space, or becomes a gap if another worker has claimed beyond it.
#pragma once

#include <cstddef>
#include <span>

#include "gc/card_table.h"
#include "gc/space.h"

namespace cortado {

class CopyBuffer {
 public:
  // `starts` is null for a survivor space.
  void open(Space& space, ObjectStarts* starts);
  void retire();

  // Null if the space has no room.
  [[gnu::always_inline]] std::byte* allocate(size_t size) {
    if (size > static_cast<size_t>(end_ - top_)) [[unlikely]]
      return allocate_beyond(size);
    std::byte* memory = top_;
    top_ += size;
    return memory;
  }
  // Takes back the last allocation, to which nothing was written.
  void undo(std::byte* memory, size_t size);

 private:
  std::byte* allocate_beyond(size_t size);
  void discard(std::span<std::byte> unused);

  std::byte* top_ = nullptr;
  std::byte* end_ = nullptr;
  Space* space_ = nullptr;
  ObjectStarts* starts_ = nullptr;
};

}  // namespace cortado
