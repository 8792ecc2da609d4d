#include "object/method_area.h"

#include <cstring>
#include <map>

#include "support/bits.h"
#include "support/check.h"
#include "support/futex_lock.h"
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
  explicit Metaspace(std::span<std::byte> range) : range_(range) {}

  void* take(size_t size) override {
    size = align_up(size, kGranule);
    const FutexLock::Guard guard(lock_);
    std::byte* chunk = take_returned(size);
    if (chunk == nullptr) chunk = take_fresh(size);
    if (chunk != nullptr) in_use_ += size;
    return chunk;
  }

  void give_back(void* chunk, size_t size) override {
    size = align_up(size, kGranule);
    std::memset(chunk, 0, size);
    const FutexLock::Guard guard(lock_);
    returned_.emplace(size, static_cast<std::byte*>(chunk));
    in_use_ -= size;
  }

  size_t in_use() const { return in_use_; }
  std::span<const std::byte> handed_out() const { return range_.first(top_); }

 private:
  static constexpr size_t kGranule = 1 * KiB;
  static constexpr size_t kCommitStep = 1 * MiB;

  // Best fit.
  std::byte* take_returned(size_t size) {
    const auto fit = returned_.lower_bound(size);
    if (fit == returned_.end()) return nullptr;
    const auto [fit_size, chunk] = *fit;
    returned_.erase(fit);
    if (fit_size > size) returned_.emplace(fit_size - size, chunk + size);
    return chunk;
  }

  std::byte* take_fresh(size_t size) {
    if (size > range_.size() - top_) return nullptr;
    const size_t accessible = align_up(top_.load(), kCommitStep);
    const size_t needed = align_up(top_ + size, kCommitStep);
    if (needed > accessible && !commit_memory(&range_[accessible], needed - accessible)) return nullptr;
    return &range_[top_.fetch_add(size)];
  }

  std::span<std::byte> range_;
  FutexLock lock_;
  std::atomic<size_t> top_{0};
  std::atomic<size_t> in_use_{0};
  std::multimap<size_t, std::byte*> returned_;
};

// Never destroyed: other threads may still load classes while the process exits.
Metaspace* the_metaspace = nullptr;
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

}  // namespace cortado
