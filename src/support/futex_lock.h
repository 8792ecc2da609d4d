// A four-byte lock for short sections that never reach a safepoint.
//
// Unlike std::mutex it needs no heavy header, and all-zero memory is an unlocked lock.
#pragma once

#include <atomic>
#include <cstdint>

namespace cortado {

class FutexLock {
 public:
  class Guard {
   public:
    explicit Guard(FutexLock& lock) : lock_(lock) { lock_.lock(); }
    ~Guard() { lock_.unlock(); }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;

   private:
    FutexLock& lock_;
  };

  void lock() {
    if (!try_lock()) lock_contended();
  }
  bool try_lock() {
    uint32_t expected = kFree;
    return state_.compare_exchange_strong(expected, kHeld, std::memory_order_acquire);
  }
  void unlock() {
    if (state_.exchange(kFree, std::memory_order_release) == kHeldWithWaiters) wake_waiter();
  }

 private:
  static constexpr uint32_t kFree = 0;
  static constexpr uint32_t kHeld = 1;
  static constexpr uint32_t kHeldWithWaiters = 2;

  void lock_contended();
  void wake_waiter();

  std::atomic<uint32_t> state_{kFree};
};

}  // namespace cortado
