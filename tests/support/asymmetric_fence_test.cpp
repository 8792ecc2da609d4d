#include "support/asymmetric_fence.h"

#include <gtest/gtest.h>
#include <sched.h>

#include <thread>
#include <vector>

namespace cortado {
namespace {

// Unoptimised, std::atomic would make every store a fence.
void store(int& word, int value) { __atomic_store_n(&word, value, __ATOMIC_RELAXED); }
int load(const int& word) { return __atomic_load_n(&word, __ATOMIC_RELAXED); }

// Moves the calling thread to one of its processors, if it has that many.
void pin_to_processor(int ordinal) {
  cpu_set_t processors;
  sched_getaffinity(0, sizeof(processors), &processors);
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &processors) && ordinal-- != 0) CPU_CLR(processor, &processors);
  }
  sched_setaffinity(0, sizeof(processors), &processors);
}

// Each side counts up and reads the other's count. A store that lingers in its processor's buffer would let
// both miss a step of the other.
TEST(AsymmetricFence, LetsOneSideSeeTheOthersStore) {
  constexpr int kHeavySteps = 5000;
  alignas(64) int contended = 0;
  alignas(64) int light_step = 0;
  alignas(64) int heavy_step = 0;
  std::vector<int> last_light_step_to_see(kHeavySteps + 1);
  std::vector<int> seen_at_heavy_step(kHeavySteps + 1);

  std::thread light([&] {
    pin_to_processor(0);
    for (int step = 1, seen = 0; seen != kHeavySteps; ++step) {
      // Stores leave the buffer in order, so one to a contended line holds back the next.
      store(contended, step);
      store(light_step, step);
      light_fence();
      seen = load(heavy_step);
      last_light_step_to_see[seen] = step;
    }
  });
  std::thread heavy([&] {
    pin_to_processor(1);
    while (load(light_step) == 0) std::this_thread::yield();
    for (int step = 1; step <= kHeavySteps; ++step) {
      store(contended, step);
      store(heavy_step, step);
      heavy_fence();
      seen_at_heavy_step[step] = load(light_step);
    }
  });
  heavy.join();
  light.join();

  for (int step = 1; step <= kHeavySteps; ++step) {
    ASSERT_GE(seen_at_heavy_step[step], last_light_step_to_see[step - 1]);
  }
}

}  // namespace
}  // namespace cortado
