#include "support/asymmetric_fence.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace cortado {
namespace {

// Each side counts up and reads the other's count. A store that lingers in its processor's buffer would let
// both miss a step of the other.
TEST(AsymmetricFence, LetsOneSideSeeTheOthersStore) {
  constexpr int kHeavySteps = 2000;
  std::atomic<int> light_step = 0;
  std::atomic<int> heavy_step = 0;
  std::vector<int> last_light_step_to_see(kHeavySteps + 1);
  std::vector<int> seen_at_heavy_step(kHeavySteps + 1);

  std::thread light([&] {
    for (int step = 1, seen = 0; seen != kHeavySteps; ++step) {
      light_step.store(step, std::memory_order_relaxed);
      light_fence();
      seen = heavy_step.load(std::memory_order_relaxed);
      last_light_step_to_see[seen] = step;
    }
  });
  while (light_step == 0) std::this_thread::yield();
  for (int step = 1; step <= kHeavySteps; ++step) {
    heavy_step.store(step, std::memory_order_relaxed);
    heavy_fence();
    seen_at_heavy_step[step] = light_step.load(std::memory_order_relaxed);
  }
  light.join();

  for (int step = 1; step <= kHeavySteps; ++step) {
    ASSERT_GE(seen_at_heavy_step[step], last_light_step_to_see[step - 1]);
  }
}

}  // namespace
}  // namespace cortado
