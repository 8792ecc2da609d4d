// Runs one pause: a young or a full collection, with its verification, resizing and totals.
//
// Threads: the world is stopped, except that any thread may read the totals.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gc/compactor.h"
#include "gc/generations.h"
#include "gc/heap.h"
#include "gc/mark_bitmap.h"
#include "gc/marker.h"
#include "gc/pre_toucher.h"
#include "gc/reference_processor.h"
#include "gc/sizing_policy.h"
#include "gc/young_collector.h"

namespace cortado {

enum class Effort : uint8_t {
  kRoutine,     // May leave a little garbage where that saves moving objects.
  kThorough,    // Leaves none.
  kLastResort,  // Also clears all soft references.
};

class Collector {
 public:
  Collector(Generations& generations, SizingPolicy& policy, ReferenceProcessor& references, GcClient& client);
  // Whether the system had room for the side tables.
  bool is_usable() const;

  // Does a full collection instead if the old generation needs one, or as well if promotion fails.
  // Returns which came last. `waiting` is the size of the allocation that asked for it, if any.
  Collection collect_young(const CollectionRequest& request, size_t waiting);
  void collect_fully(const CollectionRequest& request, size_t waiting, Effort effort);

  // Any thread, as it claims part of eden.
  void on_eden_use() { pre_toucher_.on_eden_use(); }

  CollectorTotals totals(Collection collection) const { return totals_[static_cast<size_t>(collection)]; }

 private:
  struct Pause {
    std::string_view cause;
    int64_t start_nanos;
    size_t old_before;
    int64_t marked_nanos = 0;
  };

  Pause begin_pause(const CollectionRequest& request);
  void end_pause(const Pause& pause, Collection collection);
  void verify(std::string_view when);

  Generations& generations_;
  SizingPolicy& policy_;
  ReferenceProcessor& references_;
  GcClient& client_;
  MarkBitmap bitmap_;
  WorkerPool workers_;
  YoungCollector young_;
  Marker marker_;
  Compactor compactor_;
  PreToucher pre_toucher_;

  int64_t creation_nanos_;
  int64_t last_end_nanos_;
  size_t allocated_in_eden_ = 0;
  std::array<CollectorTotals, 2> totals_{};
};

}  // namespace cortado
