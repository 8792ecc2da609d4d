// The life of compiled methods: installing, retiring, invalidating and freeing them.
#pragma once

#include <span>
#include "code/compiled_method.h"
#include "support/futex_lock.h"

namespace cortado {

class Thread;

// Held while compiling, so that no method becomes overridden between a compiler's looking at it and
// install(). Its holder never reaches a safepoint.
inline constinit FutexLock code_lock;

// Both need the lock. The first makes the code its method's entry, in place of any other.
void install(CompiledMethod& code);
void retire(CompiledMethod& code, RetireReason reason);

// Needs the lock. Retires the code that has had no call since the last time, and diverts the entries
// of the rest to first_call_entry, where the tiering policy hears of their next call.
void retire_cold_code();

// For a stopped world. Frames of invalid code must be told to deoptimize_on_return().
std::span<CompiledMethod* const> all_installed_code();
void invalidate(CompiledMethod& code, RetireReason reason);
// Frees the code that is neither in use nor marked as has_frames, and clears those marks.
void free_unused_code();

// Frees the retired code that no frame runs, if there is enough to be worth stopping the world.
void sweep_code_if_due(Thread& thread);

}  // namespace cortado
