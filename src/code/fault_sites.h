// The stretches of machine code that may touch a mapped file, and where each goes on after a bus error.
//
// Threads: any. A signal handler may look up an address of machine code, which never holds the lock.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "support/futex_lock.h"

namespace cortado {

struct FaultSite {
  uint32_t start;
  uint32_t end;  // Exclusive.
  uint32_t landing;
};

class FaultSites {
 public:
  void add(FaultSite site);
  void remove_between(uint32_t start, uint32_t end);
  std::optional<uint32_t> landing_for(uint32_t address);

 private:
  FutexLock lock_;
  std::map<uint32_t, FaultSite> by_end_;
};

}  // namespace cortado
