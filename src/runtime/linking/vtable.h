// Laying out a class's vtable by the rules of overriding (JVMS 5.4.5).
//
// Invariant: the method that a call of `m` selects for a class is at m.vtable_index of its vtable.
#pragma once

#include <span>
#include <vector>

#include "object/class.h"

namespace cortado {

struct VtablePlan {
  std::vector<Method*> entries;
  const Method* overridden_final = nullptr;  // If set, the class is illegal.
};

// For a class that is being built, of whose linkage only the package and the methods are known.
// Sets the vtable_index of `methods`.
VtablePlan plan_vtable(Class* super, const ClassLinkage& linkage, std::span<Method> methods);

}  // namespace cortado
