// Gives a native thread its Thread, and takes it away again. Needs no class and runs no Java code.
#pragma once

#include <cstddef>

#include "support/bits.h"

namespace cortado {

class Thread;

// The end of each stack that Java frames leave to C++ and native code.
inline constexpr size_t kNativeStackZone = 96 * KiB;

// Both run on the thread in question: after it has attached, and, while it is still running, before
// it detaches. Set before the first thread attaches.
struct ThreadHooks {
  void (*attached)(Thread& thread) = nullptr;
  void (*detaching)(Thread& thread) = nullptr;
};
void set_thread_hooks(ThreadHooks hooks);

// The thread comes back running, with its stack limits set. Null if there is no memory for it.
Thread* attach_current_thread();
// For a thread that is listed already, because another thread made it.
void adopt_current_thread(Thread& thread);
// For a thread that is running and has no Java frames. It needs the heap to exist.
void detach_current_thread(Thread& thread);

}  // namespace cortado
