// The first half of a full collection: sets the bitmap's bits for all that is reachable.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/reference_processor.h"
#include "gc/reservation.h"

namespace cortado {

class Marker final : private Tracer {
 public:
  Marker(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client);
  bool is_usable() const { return unscanned_.is_usable(); }

  // Also clears the references and weak roots whose objects are dead.
  void mark();

 private:
  void visit(HeapRef* slot) override;
  bool is_young(HeapRef ref) const override { return ref >= first_young_; }
  bool update_if_reached(HeapRef* slot) override { return bitmap_.is_marked(*slot); }

  void push(HeapRef ref);
  void push_run(std::span<HeapRef> run);
  void scan(HeapRef ref);
  void drain();

  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  GcClient& client_;
  HeapRef first_young_;

  WorkStack<HeapRef> unscanned_;  // May hold an object twice, or one that is marked by now.
  std::vector<std::span<HeapRef>> long_runs_;
};

}  // namespace cortado
