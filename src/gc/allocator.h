// Hands out zeroed memory: from a TLAB, from eden's shared top, or from the old generation.
//
// Threads: any, each with its own TLAB.
#pragma once

#include <cstddef>

#include "gc/generations.h"
#include "gc/sizing_policy.h"
#include "gc/tlab.h"

namespace cortado {

class Allocator {
 public:
  Allocator(Generations& generations, const SizingPolicy& policy, bool use_tlabs)
      : generations_(generations), policy_(policy), use_tlabs_(use_tlabs) {}

  // Null if the space that the object belongs in is full.
  std::byte* allocate(Tlab& tlab, size_t size);
  // Such an object would cause a young collection nearly every time, so it starts out old.
  bool is_too_large_for_eden(size_t size) const { return size > generations_.eden().capacity() / 2; }

  static void retire(Tlab& tlab);

 private:
  std::byte* allocate_outside(Tlab& tlab, size_t size);
  std::byte* allocate_in(Space& space, Tlab& tlab, size_t size);
  bool refill(Tlab& tlab, size_t needed);

  Generations& generations_;
  const SizingPolicy& policy_;
  bool use_tlabs_;
};

}  // namespace cortado
