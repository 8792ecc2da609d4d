// Waiting without the kernel, for events that are usually microseconds away.
#pragma once

#include "support/os.h"

namespace cortado {

// Retries with doubling pauses, 2^rounds in all, and tells whether `succeeded` became true.
template <typename Attempt>
bool spin_until(int rounds, Attempt succeeded) {
  // With one processor, the awaited thread cannot run while this one spins.
  static const bool is_worthwhile = processor_count() > 1;
  for (int round = 0; is_worthwhile && round < rounds; ++round) {
    if (succeeded()) return true;
    for (int pause = 0; pause < 1 << round; ++pause) __builtin_ia32_pause();
  }
  return succeeded();
}

}  // namespace cortado
