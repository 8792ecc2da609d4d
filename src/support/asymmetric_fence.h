// A pair of fences for two threads that each store and then load what the other stored, where one side
// does so far more often. Together they order as two full fences do; the rare side pays for both.
#pragma once

#include <atomic>

namespace cortado {

// False where a sandbox denies membarrier(2).
[[gnu::visibility("hidden")]] extern const bool kKernelFencesAllThreads;

inline void light_fence() {
  if (!kKernelFencesAllThreads) [[unlikely]] {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

void heavy_fence();

}  // namespace cortado
