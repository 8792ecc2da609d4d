// The Java heap: one reserved range with eden, two survivor spaces and the old generation.
//
// The heap does not stop threads. When try_allocate() fails, the caller stops the world and calls
// collect_and_allocate().
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gc/gc_client.h"
#include "gc/tlab.h"
#include "object/object.h"

namespace cortado {

struct SpaceUsage {
  size_t initial = 0;
  size_t used = 0;
  size_t committed = 0;
  size_t limit = 0;
};

struct HeapUsage {
  SpaceUsage eden;
  SpaceUsage survivor;
  SpaceUsage old;
};

struct SpaceBounds {
  const std::byte* start;
  size_t used;
  size_t capacity;
};

struct HeapBounds {
  SpaceBounds eden;
  SpaceBounds from;
  SpaceBounds to;
  SpaceBounds old;
};

// The old generation, and the table that finds objects in it. Both hold only compressed references.
struct OldContents {
  std::span<std::byte> objects;
  std::span<std::byte> object_starts;
};

struct CollectorTotals {
  uint64_t count = 0;
  uint64_t nanos = 0;
};

struct CollectionRequest {
  std::string_view cause;      // For the log: "Allocation Failure", "System.gc()".
  int64_t stop_request_nanos;  // When the caller began to stop the world; the pause counts from here.
  bool clears_soft_references = false;
};

class Heap {
 public:
  // Sizes the heap from the flags, reserves it and sets heap_base. On failure, `error` names the flag.
  static std::unique_ptr<Heap> create(GcClient& client, std::string& error);
  ~Heap();

  // Zeroed memory of an aligned size, or null if a collection must come first. Refills the TLAB or
  // bumps a shared top with compare-and-swap. Thread-safe; under -XX:StressGcEvery it hands out no
  // TLABs and fails at every Nth call. The caller writes the header before its next safepoint.
  std::byte* try_allocate(Tlab& tlab, size_t size);
  void retire(Tlab& tlab);

  // With the world stopped. Collects as hard as it takes, and returns null only if the heap is exhausted.
  std::byte* collect_and_allocate(Tlab& tlab, size_t size, const CollectionRequest& request);
  void collect(Collection collection, const CollectionRequest& request);

  // Until this is called, referents are strong.
  void enable_reference_processing(Class& reference, Class& soft_reference);
  // Cleared references, chained through `discovered`. The list's head is a root. Thread-safe.
  bool has_pending_references() const;
  Object* take_pending_references();

  // With the world stopped. Dead objects that have not been collected are included.
  void for_each_object(FunctionRef<void(Object*)> action) const;

  // For a start-up image. The first is the whole heap just after a full collection. The second is for an
  // unused heap, whose caller maps a file there; it gives nothing if that would crowd the heap.
  OldContents old_contents() const;
  std::optional<OldContents> claim_old(size_t size);

  HeapUsage usage() const;
  HeapBounds bounds() const;
  CollectorTotals totals(Collection collection) const;

 private:
  struct Parts;
  explicit Heap(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace cortado
