// Intrinsics that are C++ functions: loops over arrays, and the hottest native methods.
//
// Both tiers call a leaf straight from the call site, with no frame for the method. A leaf never
// reaches a safepoint, so it may use raw addresses. Where the method would throw, or needs the VM, the
// leaf declines before it has changed anything, and the method itself runs. Declining is slow.
#pragma once

#include <cstdint>

#include "object/method.h"

namespace cortado {

// Comes back in rax and rdx.
struct LeafResult {
  Value value;
  uint64_t is_done;
};

// One argument for each parameter. A receiver comes first, and is not null.
using LeafFunction = LeafResult (*)(const Value* arguments);

// Null if the method has none.
LeafFunction leaf_for(const Method& method);

}  // namespace cortado
