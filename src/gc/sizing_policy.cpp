#include "gc/sizing_policy.h"

#include <algorithm>
#include <utility>

#include "support/bits.h"
#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr size_t kLeastFreePercent = 2;
constexpr size_t kWastePercent = 4;

// Shares of the time in young collections.
constexpr int64_t kGrowAtPercent = 3;
constexpr int64_t kGrowFastAtPercent = 20;
// Memory has a price too: without -Xms, young collections must have taken this long for each byte gained.
constexpr size_t kNanosPerByteOfGrowth = 1;
// However little is live, the young generation may grow to this.
constexpr size_t kModestYoung = 128 * MiB;
// If this much was live and most of it dies, even the default initial heap is given back.
constexpr size_t kSizeableLive = 128 * MiB;
// About how much longer small objects take to copy than as many bytes of large arrays.
constexpr size_t kSmallObjectWeight = 4;

}  // namespace

SizingPolicy::SizingPolicy(Generations& generations, const HeapSizes& sizes)
    : generations_(generations),
      sizes_(sizes),
      wanted_young_(sizes.initial_young),
      full_threshold_(sizes.initial - sizes.initial_young),
      free_after_full_(sizes.max),
      // Whoever sets the initial size has the memory to spare, so the first guess is the worst case.
      survived_(flags().InitialHeapSize != 0 ? generations.eden().capacity() / 4 : 0) {}

size_t SizingPolicy::free_beside_old() const {
  return sizes_.max - align_up(generations_.old().used(), page_size());
}

bool SizingPolicy::needs_full_collection() const {
  const size_t used = generations_.old().used();
  if (pretenuring_.is_on() && used + generations_.young_used() / 2 > full_threshold_) return true;
  return is_exhausted() || is_old_due(std::min(promoted_ + promoted_ / 4, generations_.young_used()));
}

bool SizingPolicy::is_old_due(size_t promotion) const {
  const size_t used = generations_.old().used();
  return used + promotion / 2 > full_threshold_ || used + promotion > old_limit();
}

bool SizingPolicy::is_exhausted() const { return free_after_full_ < sizes_.max * kLeastFreePercent / 100; }

size_t SizingPolicy::tolerable_waste() const {
  return std::min(generations_.old().used(), free_after_full_) * kWastePercent / 100;
}

int64_t SizingPolicy::soft_lifetime_millis() const {
  return static_cast<int64_t>(free_after_full_ / MiB) * 1000;
}

size_t SizingPolicy::expected_survivors() const {
  if (is_old_due(promoted_)) return 0;
  return std::min(4 * survived_, generations_.eden().capacity());
}

void SizingPolicy::make_room_in_old(size_t bytes) {
  Space& old = generations_.old();
  old.resize(std::max(old.capacity(), std::min(align_up(old.used() + bytes, kHugePageSize), old_limit())));
}

void SizingPolicy::before_young_collection() { make_room_in_old(generations_.young_used()); }

size_t SizingPolicy::proportionate_young_size() const {
  const size_t live = std::max(live_after_full_, survived_);
  return std::max(
      {kModestYoung, sizes_.initial_young, sizes_.initial / (flags().NewRatio + 1), live + live / 2});
}

size_t SizingPolicy::deserved_young_size() const {
  const size_t size = generations_.young_capacity();
  const int64_t percent = 100 * pause_nanos_ / std::max<int64_t>(mutator_nanos_ + pause_nanos_, 1);
  if (percent < kGrowAtPercent) return size;
  for (size_t factor = percent >= kGrowFastAtPercent ? 4 : 2; factor > 1; factor /= 2) {
    const size_t larger = std::min(factor * size, proportionate_young_size());
    const bool is_paid_for =
        larger <= size + static_cast<size_t>(nanos_at_this_size_) / kNanosPerByteOfGrowth;
    if (is_paid_for || flags().InitialHeapSize > larger) return larger;
  }
  return size;
}

void SizingPolicy::after_young_collection(const YoungOutcome& outcome) {
  const size_t survived = outcome.promoted + generations_.from().used();
  promoted_ = std::max(promoted_ - promoted_ / 4, outcome.promoted);
  survived_ = std::max(survived_ - survived_ / 4, survived);
  // A collection that came early says nothing about eden's size.
  if (outcome.allocated < generations_.eden().capacity() / 2) return;
  const double array_share = static_cast<double>(outcome.large_array_bytes) /
                             static_cast<double>(outcome.large_array_bytes + 1 +
                                                 kSmallObjectWeight * (survived - outcome.large_array_bytes));
  pretenuring_.after_young_collection(static_cast<double>(outcome.pause_nanos) * array_share,
                                      outcome.allocated);
  mutator_nanos_ = (mutator_nanos_ + outcome.mutator_nanos) / 2;
  pause_nanos_ = (pause_nanos_ + outcome.pause_nanos) / 2;

  nanos_at_this_size_ += outcome.pause_nanos;
  wanted_young_ = std::clamp(deserved_young_size(), wanted_young_, sizes_.max_young);
  const size_t size = std::min(wanted_young_, free_beside_old() / 2);
  if (align_down(size, page_size()) > generations_.young_capacity()) {
    resize_young(size);
    mutator_nanos_ = pause_nanos_ = nanos_at_this_size_ = 0;
  }
  make_room_in_old(expected_survivors());
}

void SizingPolicy::after_full_collection(size_t request, int64_t pause_nanos) {
  Space& old = generations_.old();
  free_after_full_ = free_beside_old();
  const size_t live_before = std::exchange(live_after_full_, old.used());
  promoted_ -= promoted_ / 4;
  survived_ = std::min(survived_, live_after_full_);
  wanted_young_ = std::min(wanted_young_, proportionate_young_size());
  request = request <= free_after_full_ ? align_up(request, page_size()) : 0;
  // Large arrays are cheaper to collect young, too.
  wanted_young_ = std::clamp(4 * request, wanted_young_, sizes_.max_young);

  const size_t spare = free_after_full_ - request;
  const bool keeps_fixed_size = sizes_.initial_young == sizes_.max_young && wanted_young_ <= spare;
  resize_young(keeps_fixed_size ? wanted_young_ : std::min(wanted_young_, spare / 2));

  const size_t young = generations_.young_capacity();
  const size_t doubled = align_up(2 * old.used() + request + young / 2, kHugePageSize);
  full_threshold_ = std::min(std::max(doubled, sizes_.initial - sizes_.initial_young), old_limit());
  pretenuring_.after_full_collection(static_cast<double>(pause_nanos),
                                     full_threshold_ - old.used() + generations_.eden().capacity());
  // Pages that are given back must be faulted in again, so only a large excess is.
  if (full_threshold_ > old.capacity() || full_threshold_ < old.capacity() / 2) old.resize(full_threshold_);
  const bool has_collapsed = live_before > kSizeableLive && old.used() < live_before / 4;
  if (has_collapsed && !pretenuring_.is_on() && flags().InitialHeapSize == 0) {
    for (Space* space : generations_.spaces_by_address()) space->discard_unused();
  }
}

void SizingPolicy::resize_young(size_t size) {
  size = align_down(size, page_size());
  Space& old = generations_.old();
  old.resize(std::min(old.capacity(), sizes_.max - size));
  generations_.resize_young(size);
}

}  // namespace cortado
