// Heap dumps in HPROF format: the roots, the threads' stacks and every object that they lead to.
#pragma once

#include <cstdint>
#include <string>

namespace cortado {

class Thread;

struct HeapDumpOutcome {
  int error = 0;  // An errno.
  uint64_t size = 0;
};

// Stops the world while it writes. Never replaces a file, and removes one that it could not finish.
[[nodiscard]] HeapDumpOutcome dump_heap(Thread& thread, const std::string& path);

// For -XX:+HeapDumpOnOutOfMemoryError. Only the first call writes; others wait until that is done.
void dump_heap_on_first_shortage(Thread& thread);

}  // namespace cortado
