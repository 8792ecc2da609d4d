// Visits superinterfaces depth first, in the order of their declaration.
//
// Each is visited once, however many paths lead to it, and the walk does not recurse. So a lattice takes
// linear time, and no chain is too long for the native stack.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_set>

#include "support/function_ref.h"

namespace cortado {

class Class;

class InterfaceWalk {
 public:
  enum class Next : uint8_t { kGoAbove, kSkipAbove, kStop };

  // Leaves out what this walk has visited before. `leave` comes after the interfaces above one, unless
  // those were skipped. Returns whether `enter` has stopped the walk.
  bool above(
      const Class& cls, FunctionRef<Next(Class&)> enter, FunctionRef<void(Class&)> leave = [](Class&) {});

 private:
  bool is_first_visit(const Class& interface);

  // Nearly every walk ends within these, and allocates nothing for them.
  std::array<const Class*, 16> first_visited_{};
  std::unordered_set<const Class*> later_visited_;
};

}  // namespace cortado
