// How jdk.internal.misc.Unsafe names memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "object/ref.h"

namespace cortado {

// An offset into an object, or an absolute address if there is no object.
template <typename T = std::byte>
T* unsafe_address(Ref<Object> base, int64_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(base.get()) + offset);
}

}  // namespace cortado
