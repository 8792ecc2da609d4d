// Handles that outlive any scope: JNI's global and weak references, and the VM's own. Thread-safe.
#pragma once

#include "object/ref.h"
#include "object/roots.h"

namespace cortado {

enum class Strength : uint8_t { kStrong, kWeak };

// Never collects.
Handle<Object> new_global_handle(Ref<Object> object, Strength strength = Strength::kStrong);
void delete_global_handle(Handle<Object> handle, Strength strength = Strength::kStrong);
bool is_global_handle(const HeapRef* cell, Strength strength);
void visit_global_handles(RootVisitor& visitor, Strength strength);

}  // namespace cortado
