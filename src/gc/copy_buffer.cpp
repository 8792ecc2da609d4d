#include "gc/copy_buffer.h"

#include <algorithm>

#include "gc/object_slots.h"
#include "support/bits.h"

namespace cortado {
namespace {

constexpr size_t kLargestBuffer = 128 * KiB;
constexpr size_t kFewestBuffersInSpace = 64;
// A buffer with more than this share left is kept, and the object that does not fit goes outside it.
constexpr size_t kTolerableWasteShare = 64;

}  // namespace

void CopyBuffer::open(Space& space, ObjectStarts* starts) {
  space_ = &space;
  starts_ = starts;
}

void CopyBuffer::retire() {
  discard({top_, end_});
  top_ = end_ = nullptr;
}

std::byte* CopyBuffer::allocate_beyond(size_t size) {
  const size_t wanted =
      std::min(align_down(space_->capacity() / kFewestBuffersInSpace, kObjectAlignment), kLargestBuffer);
  const bool is_last_in_space = end_ == space_->top();
  if (!is_last_in_space && static_cast<size_t>(end_ - top_) > wanted / kTolerableWasteShare) {
    return space_->claim(size, size).data();
  }
  retire();
  const std::span<std::byte> buffer = space_->claim(size, std::max(size, wanted));
  if (buffer.empty()) return nullptr;
  top_ = buffer.data() + size;
  end_ = buffer.data() + buffer.size();
  return buffer.data();
}

void CopyBuffer::undo(std::byte* memory, size_t size) {
  if (memory + size == top_) {
    top_ = memory;
  } else {
    discard({memory, size});
  }
}

void CopyBuffer::discard(std::span<std::byte> unused) {
  if (unused.empty() || space_->give_back(unused)) return;
  set_header(object_at(unused.data()), Gap::header(unused.size()));
  if (starts_ != nullptr) starts_->record(unused.data(), unused.size());
}

}  // namespace cortado
