#include "code/fault_sites.h"

namespace cortado {

void FaultSites::add(FaultSite site) {
  const FutexLock::Guard guard(lock_);
  by_end_[site.end] = site;
}

void FaultSites::remove_between(uint32_t start, uint32_t end) {
  const FutexLock::Guard guard(lock_);
  by_end_.erase(by_end_.upper_bound(start), by_end_.upper_bound(end));
}

std::optional<uint32_t> FaultSites::landing_for(uint32_t address) {
  const FutexLock::Guard guard(lock_);
  const auto next = by_end_.upper_bound(address);
  if (next == by_end_.end() || address < next->second.start) return std::nullopt;
  return next->second.landing;
}

}  // namespace cortado
