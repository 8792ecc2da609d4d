// The threads that a safepoint must stop.
//
// Invariant: a Thread's memory is reused but never freed, so waking one that has just ended is at
//            worst a spurious wake-up of another.
// Threads:   one lock guards the list, and whoever stops the world holds it throughout.
#pragma once

#include <span>

#include "support/futex_lock.h"

namespace cortado {

class Thread;

// Waits for `lock` as a safe thread, since its holder may be stopping the world.
void lock_safely(Thread& thread, FutexLock& lock);

// Where a crash is reported from, since the thread's own stack may have overflowed.
std::span<std::byte> signal_stack_of(const Thread& thread);

FutexLock& thread_list_lock();

// The caller holds the lock for these four.
std::span<Thread* const> listed_threads();
// A safe thread without a stack; null if there is no memory for it.
Thread* add_listed_thread();
void remove_listed_thread(Thread& thread);
uint64_t bytes_allocated_by_removed_threads();

}  // namespace cortado
