// One worker of a young collection: copies the objects that it is first to reach.
//
// Copying is depth-first from a stack of slots, which leaves an object next to those it refers to.
// The header of a copied object holds its new address. Workers race to write that header, and only
// the winner copies, so a loser has the address before the contents are there.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gc/copy_buffer.h"
#include "gc/generations.h"
#include "gc/reference_processor.h"
#include "gc/worklist.h"

namespace cortado {

struct Forwarding {
  static uint64_t header(HeapRef copy) { return static_cast<uint64_t>(copy) << 32 | Header::kForwarded; }
  static bool is_copied(uint64_t header) { return (header & Header::kLockMask) == Header::kForwarded; }
  static bool is_left_in_place(uint64_t header) { return (header & Header::kSelfForwarded) != 0; }
  static HeapRef copy(uint64_t header) { return static_cast<HeapRef>(header >> 32); }
};

using BytesByAge = std::array<size_t, Header::kMaxAge + 1>;

// What the workers of a young collection have in common.
struct Evacuation {
  WorkExchange<HeapRef*> exchange;
  std::span<std::byte> old_objects;  // Those from before the collection. Their dirty cards are roots.
  std::atomic<size_t> claimed_old_bytes{0};
};

class alignas(kCacheLineSize) Evacuator {
 public:
  Evacuator(Generations& generations, ReferenceProcessor& references, Evacuation& evacuation);

  void begin(uint64_t tenuring_threshold);
  // Adds what it copied to the survivor space to `survivors`. False if some object had no room.
  bool finish(BytesByAge& survivors);

  // For a worker that is alone. Leaves what the object refers to for drain().
  HeapRef evacuate_root(HeapRef ref);
  // Scans dirty cards and copies until nothing is left, or it has handled `budget` bytes: then false.
  template <Company kCompany>
  bool drain(size_t budget = SIZE_MAX);

  // Roughly, the bytes copied and scanned since begin(), and the part that was large arrays.
  size_t work_done() const { return work_done_; }
  size_t large_array_bytes() const { return large_array_bytes_; }
  Worklist<HeapRef*>& worklist() { return slots_; }

 private:
  bool is_young(HeapRef ref) const { return ref >= first_young_; }

  template <Company kCompany>
  HeapRef evacuate(HeapRef ref);
  template <Company kCompany>
  void evacuate_some();
  std::byte* allocate_survivor(size_t size);
  HeapRef leave_in_place(Object* object, uint64_t header);
  void copy_large_array(Object* copy, Object* original, const Class& cls, size_t size);

  void push_if_young(HeapRef* slot);
  void push_slots(Object* object, const Class& cls);
  void push_special_slots(Object* object, const Class& cls);
  void push_run(std::span<HeapRef> run);
  void advance_stretch();
  bool scan_some_cards();
  void scan_old_range(std::span<std::byte> range);

  Worklist<HeapRef*> slots_;  // In the heap. Each holds a young object's address from before the collection.
  CopyBuffer survivors_;
  CopyBuffer promoted_;
  HeapRef first_young_;
  const void* young_start_;
  uint64_t tenuring_threshold_ = 0;
  size_t work_done_ = 0;
  size_t large_array_bytes_ = 0;
  BytesByAge surviving_bytes_by_age_{};

  Generations& generations_;
  ObjectStarts& object_starts_;
  ReferenceProcessor& references_;
  Evacuation& evacuation_;
  std::span<std::byte> claimed_old_;  // Its cards are this worker's to scan.
  std::vector<Object*> left_in_place_;
};

}  // namespace cortado
