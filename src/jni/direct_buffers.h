// java.nio buffers over native memory.
#pragma once

#include <cstdint>

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// The buffer does not own the memory.
Result<Ref<Object>> new_direct_buffer(Thread& thread, void* address, int64_t capacity);

}  // namespace cortado
