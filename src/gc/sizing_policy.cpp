#include "gc/sizing_policy.h"

#include <algorithm>

#include "support/bits.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr size_t kLeastFreePercent = 2;
constexpr size_t kWastePercent = 4;

// Shares of the time in young collections. A large young generation needs a better reason to grow.
constexpr int64_t kGrowSmallAtPercent = 3;
constexpr int64_t kGrowLargeAtPercent = 8;
constexpr int64_t kGrowFastAtPercent = 20;
constexpr size_t kLargeYoung = 256 * MiB;

}  // namespace

SizingPolicy::SizingPolicy(Generations& generations, const HeapSizes& sizes)
    : generations_(generations),
      sizes_(sizes),
      wanted_young_(sizes.initial_young),
      full_threshold_(sizes.initial - sizes.initial_young),
      free_after_full_(sizes.max),
      // Whoever sets the initial size has the memory to spare, so the first guess is the worst case.
      survived_(flags().InitialHeapSize != 0 ? generations.eden().capacity() / 3 : 0) {}

size_t SizingPolicy::free_beside_old() const {
  return sizes_.max - align_up(generations_.old().used(), page_size());
}

bool SizingPolicy::needs_full_collection() const {
  const size_t used = generations_.old().used();
  const size_t expected = std::min(promoted_ + promoted_ / 4, generations_.young_used());
  return is_exhausted() || used > full_threshold_ || used + expected > old_limit();
}

bool SizingPolicy::is_exhausted() const { return free_after_full_ < sizes_.max * kLeastFreePercent / 100; }

size_t SizingPolicy::tolerable_waste() const {
  return std::min(generations_.old().used(), free_after_full_) * kWastePercent / 100;
}

int64_t SizingPolicy::soft_lifetime_millis() const {
  return static_cast<int64_t>(free_after_full_ / MiB) * 1000;
}

size_t SizingPolicy::expected_survivors() const {
  return std::min(3 * survived_, generations_.young_capacity());
}

void SizingPolicy::before_young_collection() {
  Space& old = generations_.old();
  const size_t worst_case = align_up(old.used() + generations_.young_used(), kHugePageSize);
  old.resize(std::max(old.capacity(), std::min(worst_case, old_limit())));
}

size_t SizingPolicy::deserved_young_size() const {
  const size_t size = generations_.young_capacity();
  const int64_t percent = 100 * pause_nanos_ / std::max<int64_t>(mutator_nanos_ + pause_nanos_, 1);
  if (size >= kLargeYoung) return percent >= kGrowLargeAtPercent ? 2 * size : size;
  if (percent < kGrowSmallAtPercent) return size;
  return std::min((percent >= kGrowFastAtPercent ? 4 : 2) * size, kLargeYoung);
}

void SizingPolicy::after_young_collection(const YoungOutcome& outcome) {
  promoted_ = (promoted_ + outcome.promoted) / 2;
  survived_ = std::max(survived_ - survived_ / 4, outcome.promoted + generations_.from().used());
  // A collection that came early says nothing about eden's size.
  if (outcome.allocated < generations_.eden().capacity() / 2) return;
  // Nor do those that first touch the new survivor spaces: growing again would only add page faults.
  if (generations_.young_capacity() >= kLargeYoung && ++collections_since_growth_ <= 2) return;
  mutator_nanos_ = (mutator_nanos_ + outcome.mutator_nanos) / 2;
  pause_nanos_ = (pause_nanos_ + outcome.pause_nanos) / 2;

  wanted_young_ = std::clamp(deserved_young_size(), wanted_young_, sizes_.max_young);
  const size_t size = std::min(wanted_young_, free_beside_old() / 2);
  if (align_down(size, page_size()) <= generations_.young_capacity()) return;
  resize_young(size);
  mutator_nanos_ = pause_nanos_ = 0;
  collections_since_growth_ = 0;
}

void SizingPolicy::after_full_collection(size_t request) {
  Space& old = generations_.old();
  free_after_full_ = free_beside_old();
  promoted_ /= 2;
  request = request <= free_after_full_ ? align_up(request, page_size()) : 0;
  // Large arrays are cheaper to collect young, too.
  wanted_young_ = std::clamp(4 * request, wanted_young_, sizes_.max_young);

  const size_t spare = free_after_full_ - request;
  const bool keeps_fixed_size = sizes_.initial_young == sizes_.max_young && wanted_young_ <= spare;
  resize_young(keeps_fixed_size ? wanted_young_ : std::min(wanted_young_, spare / 2));

  const size_t young = generations_.young_capacity();
  const size_t doubled = align_up(2 * old.used() + request + young, kHugePageSize);
  full_threshold_ = std::min(std::max(doubled, sizes_.initial - sizes_.initial_young), old_limit());
  // Pages that are given back must be faulted in again, so only a large excess is.
  if (full_threshold_ > old.capacity() || full_threshold_ < old.capacity() / 2) old.resize(full_threshold_);
}

void SizingPolicy::resize_young(size_t size) {
  size = align_down(size, page_size());
  Space& old = generations_.old();
  old.resize(std::min(old.capacity(), sizes_.max - size));
  generations_.resize_young(size);
}

}  // namespace cortado
