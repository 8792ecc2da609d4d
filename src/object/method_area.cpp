#include "object/method_area.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "support/bits.h"
#include "support/check.h"
#include "support/fatal_errors.h"
#include "support/free_list.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"
#include "support/os.h"

namespace cortado {
namespace {

// AddressSanitizer keeps its shadow memory in the last pages below 2 GiB.
constexpr uintptr_t kAddressLimit = 2 * GiB - kHugePageSize;
constexpr uintptr_t kPreferredBase = 256 * MiB;
constexpr uintptr_t kBaseStep = 32 * MiB;
constexpr size_t kLargestMetaspace = 1 * GiB;
constexpr size_t kSmallestMetaspace = 64 * MiB;

class Metaspace final : public ChunkSource {
 public:
  explicit Metaspace(std::span<std::byte> range) : range_(range), free_(0, range.size()) {}

  void* take(size_t size) override {
    if (size > range_.size()) return nullptr;
    size = align_up(size, kGranule);
    const FutexLock::Guard guard(lock_);
    const std::optional<uint32_t> start = free_.allocate(size);
    if (!start) return nullptr;
    if (!raise_top(*start + size)) {
      free_.free(*start, size);
      return nullptr;
    }
    in_use_ += size;
    return &range_[*start];
  }

  void give_back(void* chunk, size_t size) override {
    size = align_up(size, kGranule);
    std::memset(chunk, 0, size);
    const FutexLock::Guard guard(lock_);
    free_.free(static_cast<std::byte*>(chunk) - range_.data(), size);
    in_use_ -= size;
  }

  void return_free_pages() {
    const FutexLock::Guard guard(lock_);
    free_.for_each_piece([this](size_t start, size_t size) {
      const size_t first = align_up(std::max(start, mapped_size_), page_size());
      const size_t end = align_down(std::min(start + size, top_.load()), page_size());
      if (first < end) madvise(&range_[first], end - first, MADV_DONTNEED);
    });
  }

  bool adopt_mapping() {
    mapped_size_ = align_up(top_.load(), page_size());
    return commit_memory(&range_[mapped_size_], align_up(mapped_size_, kCommitStep) - mapped_size_);
  }

  size_t in_use() const { return in_use_; }
  size_t capacity() const { return range_.size(); }
  std::span<const std::byte> handed_out() const { return range_.first(top_); }

 private:
  static constexpr size_t kGranule = 1 * KiB;
  static constexpr size_t kCommitStep = 1 * MiB;

  bool raise_top(size_t end) {
    const size_t accessible = align_up(top_.load(), kCommitStep);
    const size_t needed = align_up(end, kCommitStep);
    if (needed > accessible && !commit_memory(&range_[accessible], needed - accessible)) return false;
    top_ = std::max(top_.load(), end);
    return true;
  }

  std::span<std::byte> range_;
  size_t mapped_size_ = 0;  // Pages of a file would not read as zero once given back.
  FutexLock lock_;
  FreeList free_;
  std::atomic<size_t> top_{0};
  std::atomic<size_t> in_use_{0};
};

// Never destroyed: other threads may still load classes while the process exits.
SAVED_IN_IMAGE Metaspace* the_metaspace = nullptr;
std::span<std::byte> the_code_cache_range;

std::byte* reserve_low(size_t size) {
  const auto reserve_at = [size](uintptr_t base) {
    void* start =
        base + size <= kAddressLimit ? reserve_memory_at(reinterpret_cast<void*>(base), size) : nullptr;
    return static_cast<std::byte*>(start);
  };
  std::byte* start = reserve_at(kPreferredBase);
  for (uintptr_t base = kBaseStep; start == nullptr && base < kAddressLimit; base += kBaseStep) {
    start = reserve_at(base);
  }
  return start;
}

}  // namespace

bool reserve_method_area(size_t code_cache_size) {
  if (the_metaspace != nullptr) return true;
  for (size_t size = kLargestMetaspace; size >= kSmallestMetaspace; size /= 2) {
    std::byte* start = reserve_low(size + align_up(code_cache_size, kHugePageSize));
    if (start == nullptr) continue;
    the_metaspace = new Metaspace({start, size});
    the_code_cache_range = {start + size, align_up(code_cache_size, page_size())};
    return true;
  }
  return false;
}

std::span<std::byte> code_cache_range() { return the_code_cache_range; }

ChunkSource& metaspace() {
  CHECK(the_metaspace != nullptr);
  return *the_metaspace;
}

size_t metaspace_committed() { return the_metaspace->in_use(); }

std::span<const std::byte> metaspace_range() { return the_metaspace->handed_out(); }

size_t metaspace_capacity() { return the_metaspace->capacity(); }

void adopt_mapped_metaspace() {
  if (!the_metaspace->adopt_mapping()) give_up("out of native memory for metaspace");
}

void return_free_metaspace() { the_metaspace->return_free_pages(); }

}  // namespace cortado
