// Decides which collection to run, and how large each generation is afterwards.
//
// The young generation starts small, and grows while its collections take a noticeable share of the
// time, up to a size in proportion to the live data. The old one is collected when it has about doubled. As
// live data nears the limit, the young generation gives up its memory to the old.
//
// Invariant: outside a full collection, the capacities add up to at most the largest heap size.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gc/generations.h"
#include "gc/heap_sizes.h"
#include "gc/pretenuring.h"

namespace cortado {

struct YoungOutcome {
  size_t allocated = 0;  // In eden, since the collection before.
  size_t promoted = 0;
  int64_t mutator_nanos = 0;
  int64_t pause_nanos = 0;
  size_t large_array_bytes = 0;  // Among the survivors.
};

class SizingPolicy {
 public:
  SizingPolicy(Generations& generations, const HeapSizes& sizes);

  bool needs_full_collection() const;
  // So nearly full that going on would mean little but collecting. As of the last full collection.
  bool is_exhausted() const;
  // Dead bytes that a routine full collection may leave behind.
  size_t tolerable_waste() const;
  // A second for each MiB that the last full collection left free.
  int64_t soft_lifetime_millis() const;

  // Whether a large array should go to old now. Any thread may ask.
  bool pretenures() const { return pretenuring_.is_on() && generations_.old().used() < full_threshold_; }
  // What the next young collection may have to copy, erring on the high side.
  size_t expected_survivors() const;

  void before_young_collection();
  void after_young_collection(const YoungOutcome& outcome);
  // `request` is the size of the allocation that is waiting, if any.
  void after_full_collection(size_t request, int64_t pause_nanos);

 private:
  size_t old_limit() const { return sizes_.max - generations_.young_capacity(); }
  size_t free_beside_old() const;
  bool is_old_due(size_t promotion) const;
  size_t proportionate_young_size() const;
  size_t deserved_young_size() const;
  void make_room_in_old(size_t bytes);
  void resize_young(size_t size);

  Generations& generations_;
  HeapSizes sizes_;
  size_t wanted_young_;
  size_t full_threshold_;  // Of the old generation's use.
  size_t free_after_full_;
  size_t live_after_full_ = 0;
  Pretenuring pretenuring_;

  // The most of late.
  size_t survived_;
  size_t promoted_ = 0;

  int64_t nanos_at_this_size_ = 0;  // In young collections.
  // Averages that forget half with each collection.
  int64_t mutator_nanos_ = 0;
  int64_t pause_nanos_ = 0;
};

}  // namespace cortado
