// The second half of a full collection: slides all marked objects to the start of the old generation.
//
// An object's new address is that of its bitmap block, from a table, plus the marked words before it
// in the block. So headers stay as they are, and one pass both updates and moves.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/reference_processor.h"
#include "gc/reservation.h"

namespace cortado {

class Compactor final : private RootVisitor {
 public:
  Compactor(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client);
  bool is_usable() const { return block_destinations_.is_usable(); }

  // Leaves the young generation empty, and the bitmap and all old cards clean. Up to
  // `tolerable_waste` dead bytes stay at the bottom, if that saves moving the objects among them.
  void compact(size_t tolerable_waste);

 private:
  void visit(HeapRef* slot) override { update(*slot); }
  bool is_young(HeapRef /*ref*/) const override { return false; }

  size_t extend_dense_prefix(size_t tolerable_waste);
  std::byte* plan_destinations();
  HeapRef destination_of(HeapRef ref) const;
  void update(HeapRef& slot) const;
  void update_slots(Object* object, const Class& cls);
  void slide(const Space& space);
  void slide_run(std::byte* first, const std::byte* end);

  Generations& generations_;
  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  GcClient& client_;

  SideTable<uint32_t> block_destinations_;  // Where the first marked word of each block goes.
  size_t dense_end_ = 0;                    // Nothing below this word moves.
};

}  // namespace cortado
