#include "support/futex_lock.h"

#include "support/os.h"

namespace cortado {

void FutexLock::lock_contended() {
  while (state_.exchange(kHeldWithWaiters, std::memory_order_acquire) != kFree) {
    futex_wait(state_, kHeldWithWaiters);
  }
}

void FutexLock::wake_waiter() { futex_wake(state_, 1); }

}  // namespace cortado
