#include "gc/allocator.h"

#include <algorithm>

#include "support/bits.h"
#include "support/event_counter.h"
#include "support/flags.h"

namespace cortado {
namespace {

EventCounter tlab_refills{"tlab_refills", "Buffers that threads took from eden"};
EventCounter allocations_outside_tlab{"allocations_outside_tlab", "Objects allocated outside any buffer"};
EventCounter shared_top_retries{"shared_top_retries", "Failed swaps of a space's top while allocating"};

constexpr size_t kSmallestTlab = 2 * KiB;
// A buffer is zeroed when it is handed out, and should still be in the cache when it is filled.
constexpr size_t kLargestTlab = 64 * KiB;
constexpr size_t kFewestTlabsInEden = 64;
// A buffer with more room than this is kept, and the object that does not fit goes outside it.
constexpr ptrdiff_t kTolerableWaste = 1 * KiB;

}  // namespace

std::byte* Allocator::allocate(Tlab& tlab, size_t size) {
  if (std::byte* memory = tlab.try_allocate(size)) return memory;
  const bool keeps_buffer = !use_tlabs_ || size > kLargestTlab || tlab.end - tlab.top > kTolerableWaste;
  if (keeps_buffer || is_too_large_for_eden(size)) return allocate_outside(tlab, size);
  return refill(tlab, size) ? tlab.try_allocate(size) : nullptr;
}

std::byte* Allocator::allocate_outside(Tlab& tlab, size_t size) {
  if (is_too_large_for_eden(size)) return allocate_in(generations_.old(), tlab, size);
  if (size > kLargestTlab && policy_.pretenures()) {
    if (std::byte* memory = allocate_in(generations_.old(), tlab, size)) return memory;
  }
  return allocate_in(generations_.eden(), tlab, size);
}

std::byte* Allocator::allocate_in(Space& space, Tlab& tlab, size_t size) {
  const std::span<std::byte> memory = space.claim(size, size, &shared_top_retries);
  if (memory.empty()) return nullptr;
  allocations_outside_tlab.add();
  space.zero(memory);
  if (&space == &generations_.old()) generations_.object_starts().record(memory.data(), size);
  tlab.retired_bytes += size;
  return memory.data();
}

// Each buffer is twice the last, so a thread that allocates little never holds much of eden.
bool Allocator::refill(Tlab& tlab, size_t needed) {
  Space& eden = generations_.eden();
  const size_t largest = std::clamp(eden.capacity() / kFewestTlabsInEden, kSmallestTlab, kLargestTlab);
  const size_t wanted = flags().TLABSize != 0 ? flags().TLABSize : std::max(tlab.next_size, kSmallestTlab);
  const size_t size = align_down(std::min(wanted, largest), kObjectAlignment);
  const std::span<std::byte> buffer = eden.claim(needed, std::max(needed, size), &shared_top_retries);
  if (buffer.empty()) return false;
  tlab_refills.add();
  eden.zero(buffer);
  // If no other thread came between, the buffer just gets longer and nothing is wasted.
  if (buffer.data() != tlab.end) {
    retire(tlab);
    tlab.start = tlab.top = buffer.data();
  }
  tlab.end = buffer.data() + buffer.size();
  tlab.next_size = 2 * size;
  return true;
}

void Allocator::retire(Tlab& tlab) {
  tlab = {.retired_bytes = tlab.allocated_bytes(), .next_size = tlab.next_size / 4};
}

}  // namespace cortado
