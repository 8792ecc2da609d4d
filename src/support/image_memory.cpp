#include "support/image_memory.h"

#include <cstdlib>
#include <cstring>
#include <utility>

#include "support/futex_lock.h"
#include "support/os.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker makes these.
extern "C" std::byte __start_cortado_image[], __stop_cortado_image[];
// NOLINTEND(bugprone-reserved-identifier)

namespace cortado {
namespace {

constexpr size_t kGranule = alignof(std::max_align_t);
constexpr size_t kReusedSizes = 256;

struct Block {
  size_t granules;
  Block* next_free;
};
static_assert(sizeof(Block) == kGranule);

constinit FutexLock lock;
constinit std::byte* top = nullptr;  // Null unless objects are being saved.
constinit Block* free_blocks[kReusedSizes] = {};
// So that the section exists in every program that has this file.
SAVED_IN_IMAGE std::byte* saved_top = nullptr;

std::byte* start() { return reinterpret_cast<std::byte*>(kImageObjectsAddress); }

void* allocate_saved(size_t size) {
  const size_t granules = align_up(size, kGranule) / kGranule;
  const FutexLock::Guard guard(lock);
  if (granules < kReusedSizes && free_blocks[granules] != nullptr)
    return std::exchange(free_blocks[granules], free_blocks[granules]->next_free) + 1;
  if (size + 2 * kGranule > static_cast<size_t>(start() + kImageObjectsLimit - top)) return nullptr;
  auto* block = reinterpret_cast<Block*>(std::exchange(top, top + (granules + 1) * kGranule));
  saved_top = top;
  block->granules = granules;
  return block + 1;
}

// Wiping keeps the process's arguments and other leftovers out of the image.
void free_saved(void* memory) {
  Block* block = static_cast<Block*>(memory) - 1;
  std::memset(memory, 0, block->granules * kGranule);
  const FutexLock::Guard guard(lock);
  if (block->granules < kReusedSizes) block->next_free = std::exchange(free_blocks[block->granules], block);
}

}  // namespace

std::span<std::byte> saved_globals() { return {__start_cortado_image, __stop_cortado_image}; }

bool start_saving_objects() {
  if (reserve_memory_at(start(), kImageObjectsLimit) == nullptr ||
      !commit_memory(start(), kImageObjectsLimit))
    return false;
  top = saved_top = start();
  return true;
}

std::span<std::byte> saved_objects() { return {start(), saved_top != nullptr ? saved_top : start()}; }

void* allocate_object_memory(size_t size, Contents contents) {
  if (top != nullptr) [[unlikely]]
    return allocate_saved(size);
  return contents == Contents::kZero ? std::calloc(1, size) : std::malloc(size);
}

void free_object_memory(void* memory) {
  if (memory < start() || memory >= saved_top) return std::free(memory);
  if (top != nullptr) free_saved(memory);
}

}  // namespace cortado
