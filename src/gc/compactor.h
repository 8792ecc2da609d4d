// The second half of a full collection: slides all marked objects to the start of the old generation.
//
// An object's new address is that of its bitmap block, from a table, plus the marked words before it
// in the block. So headers stay as they are, and one pass both moves and updates.
//
// Workers take the heap's regions in rising order. One moves a region's objects as soon as those that
// lay at their destination have left, then updates their slots while they are still in its cache.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/reference_processor.h"
#include "gc/reservation.h"
#include "gc/worker_pool.h"

namespace cortado {

class Compactor final : private RootVisitor {
 public:
  Compactor(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references, GcClient& client,
            WorkerPool& workers);
  bool is_usable() const { return block_destinations_.is_usable(); }

  std::span<std::byte> table_for(std::span<std::byte> range) const;

  // Leaves the young generation empty, and the bitmap and all old cards clean. Up to
  // `tolerable_waste` dead bytes stay at the bottom, if that saves moving the objects among them.
  void compact(size_t tolerable_waste);

 private:
  // The live objects that start in one of the bitmap's regions, or a piece of one large array.
  // Positions are word indices.
  struct Region {
    size_t first = 0;
    size_t end = 0;  // No object of the region reaches beyond this.
    bool has_left = false;
    MarkBitmap::Extent array{};
    uint32_t slot_count = 0;  // Of the whole array.
  };

  void visit(HeapRef* slot) override;
  bool is_young(HeapRef /*ref*/) const override { return false; }

  size_t extend_dense_prefix(size_t tolerable_waste);
  std::byte* plan_destinations();
  void plan_regions(size_t first, size_t end);
  void plan_array(MarkBitmap::Extent array);
  HeapRef destination_of(HeapRef ref) const;
  void update(HeapRef& slot) const;
  void update_run(std::span<HeapRef> run) const;
  void update_slots(Object* object, const Class& cls);

  void slide_within_limit();
  void slide_regions(std::span<Region> regions);
  std::span<std::byte> move(Region& region, Region*& first_in_the_way);
  void update_objects(const Region& region, std::span<std::byte> place);
  void update_array_piece(const Region& region, std::span<std::byte> place);

  Generations& generations_;
  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  GcClient& client_;
  WorkerPool& workers_;

  SideTable<uint32_t> block_destinations_;  // Where the first marked word of each block goes.
  size_t dense_end_ = 0;                    // Nothing below this word moves.
  std::vector<Region> regions_;
};

}  // namespace cortado
