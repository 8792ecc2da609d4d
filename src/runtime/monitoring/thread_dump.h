// The text that SIGQUIT prints, in the shape that readers of HotSpot's dumps parse.
#pragma once

#include <string>

namespace cortado {

class Thread;

// Every thread with its stack and locks, then any deadlocks. Runs no Java code and allocates no object,
// so it works with a full heap.
std::string thread_dump(Thread& thread);
void print_thread_dump(Thread& thread);

}  // namespace cortado
