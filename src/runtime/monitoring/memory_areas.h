// The size of every run-time data area, for -XX:+PrintMemoryAreas.
#pragma once

#include <string>
#include <vector>

#include "gc/heap.h"

namespace cortado {

class Thread;

struct MemoryArea {
  std::string name;
  SpaceUsage usage;
};

// Stops the world for a moment.
std::vector<MemoryArea> measure_memory_areas(Thread& thread);
void print_memory_areas(Thread& thread);

}  // namespace cortado
