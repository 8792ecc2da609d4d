// Empties eden and one survivor space by copying what is live into the other, or into old.
//
// Copying is depth-first from a stack of slots, which leaves an object next to those it refers to.
// The header of a copied object holds its new address. An object for which there is no room stays
// where it is, marked as forwarded to itself; every slot is still right afterwards, but the young
// generation is not empty and a full collection must follow.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/reference_processor.h"
#include "gc/reservation.h"

namespace cortado {

class YoungCollector final : private Tracer {
 public:
  YoungCollector(Generations& generations, ReferenceProcessor& references, GcClient& client);
  bool is_usable() const { return slots_.is_usable(); }

  // False if promotion failed.
  [[nodiscard]] bool collect();

 private:
  using BytesByAge = std::array<size_t, Header::kMaxAge + 1>;

  void visit(HeapRef* slot) override;
  bool is_young(HeapRef ref) const override { return ref >= first_young_; }
  bool update_if_reached(HeapRef* slot) override;

  void scan_dirty_cards(std::span<std::byte> old);
  void scan_old_range(std::span<std::byte> range);
  void push_if_young(HeapRef* slot);
  void push_run(std::span<HeapRef> run);
  void push_slots(Object* object, const Class& cls);
  void drain();
  HeapRef evacuate(Object* object, uint64_t header);
  HeapRef leave_in_place(Object* object, uint64_t header);
  void update(HeapRef* slot, HeapRef moved);
  void adapt_tenuring_threshold(const BytesByAge& survivors_before);

  Generations& generations_;
  ReferenceProcessor& references_;
  GcClient& client_;
  HeapRef first_young_;
  Space& old_;
  Space* to_ = nullptr;

  WorkStack<HeapRef*> slots_;  // Each holds a young object's address from before the collection.
  std::vector<std::span<HeapRef>> long_runs_;
  std::vector<Object*> left_in_place_;

  uint64_t tenuring_threshold_;
  BytesByAge surviving_bytes_by_age_{};
};

}  // namespace cortado
