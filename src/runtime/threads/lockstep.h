// -XX:+Deterministic: the library's reference threads run only while whoever woke them waits.
//
// They are the reference handler, the finalizer and the cleaners. Left to themselves they would allocate
// and warm up methods at moments that differ from run to run. A waker gives up waiting after a second, so
// a finalizer that blocks costs determinism but never hangs the program.
#pragma once

#include <cstdint>

#include "support/function_ref.h"

namespace cortado {

class Thread;

// Before the child runs. Does nothing unless the parent is the library's reference code.
void enlist_if_reference_thread(Thread& parent, Thread& child);
bool is_in_lockstep(const Thread& thread);

// These three do nothing for a thread that is not enlisted. The first blocks until give_turns().
enum class Patience : uint8_t { kUnlimited, kLimited };
void await_turn(Thread& thread, Patience patience);
// The thread is about to block, so its waker may go on.
enum class Until : uint8_t { kWoken, kNextTurn };
void end_turn(Thread& thread, Until until);
void leave_lockstep(Thread& thread);

// Both may reach a safepoint. The first runs, one after another, the threads that await a turn.
void give_turns(Thread& thread);
void wake_for_a_turn(Thread& thread, Thread& sleeper, FunctionRef<void()> wake);

}  // namespace cortado
