// The heap's address range and the spaces in it.
//
//   | card table | null zone | old | eden | survivor | survivor |
//                ^ heap_base
//
// Each space has addresses for its largest size. Old has them for the whole heap, so a full
// collection can always empty the young generation into it. The young generation comes last, so one
// comparison tells whether a reference is young.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "gc/card_table.h"
#include "gc/heap_sizes.h"
#include "gc/reservation.h"
#include "gc/space.h"

namespace cortado {

class Generations {
 public:
  // Sets heap_base. Null if the system has no room.
  static std::unique_ptr<Generations> reserve(const HeapSizes& sizes);

  Space& old() { return old_; }
  Space& eden() { return eden_; }
  // The survivor space that holds objects, and the one that the next young collection fills.
  Space& from() { return *from_; }
  Space& to() { return *to_; }
  void swap_survivors() { std::swap(from_, to_); }
  std::array<Space*, 4> spaces_by_address() { return {&old_, &eden_, &low_survivor_, &high_survivor_}; }
  ObjectStarts& object_starts() { return object_starts_; }

  // Bytes from heap_base to the end of the last space.
  size_t span() const { return span_; }
  // Young references, and only those, are at least this.
  HeapRef first_young_ref() const { return encode(reinterpret_cast<Object*>(eden_.start())); }

  size_t young_used() const { return eden_.used() + low_survivor_.used() + high_survivor_.used(); }
  size_t young_capacity() const {
    return eden_.capacity() + low_survivor_.capacity() + high_survivor_.capacity();
  }
  size_t used() const { return old_.used() + young_used(); }
  size_t capacity() const { return old_.capacity() + young_capacity(); }

  // The largest heap size.
  size_t limit() const { return limit_; }

  // Divides `size` among eden and the survivors. To shrink, they must be empty.
  void resize_young(size_t size);

 private:
  struct Ranges;
  explicit Generations(const Ranges& ranges);

  size_t span_;
  size_t limit_ = 0;
  std::unique_ptr<Reservation> memory_;
  Space old_;
  Space eden_;
  Space low_survivor_;
  Space high_survivor_;
  Space* from_ = &low_survivor_;
  Space* to_ = &high_survivor_;
  ObjectStarts object_starts_;
};

}  // namespace cortado
