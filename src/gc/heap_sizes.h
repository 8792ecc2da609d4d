// The bounds within which the heap grows, from the flags and the machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "support/flags.h"

namespace cortado {

// All are multiples of the page size.
struct HeapSizes {
  size_t initial = 0;
  size_t max = 0;
  size_t initial_young = 0;
  size_t max_young = 0;
};

// On failure, `error` names the flag.
std::optional<HeapSizes> choose_heap_sizes(const Flags& settings, uint64_t machine_memory,
                                           std::string& error);

}  // namespace cortado
