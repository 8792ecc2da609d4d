// The processor time and the heap that threads have used.
#pragma once

#include <cstdint>
#include <optional>

#include "object/ref.h"

namespace cortado {

class Thread;

// What Thread.getId() returns.
enum class ThreadId : int64_t { kNone = 0 };

// kNone for null.
ThreadId id_of(Ref<Object> java_thread);
// Null if none is alive. The caller holds the thread list's lock, or has stopped the world.
Thread* find_thread(ThreadId id);

enum class CpuTime : uint8_t { kUser, kUserAndSystem };

// For the caller itself, or for a thread that cannot leave the list meanwhile.
int64_t cpu_nanos_of(const Thread& target, CpuTime kind);

// Nothing if no such thread is alive.
std::optional<int64_t> cpu_nanos_of(Thread& thread, ThreadId id, CpuTime kind);
// Threads that have ended included.
uint64_t bytes_allocated_by_all(Thread& thread);

}  // namespace cortado
