#include "probes/profiler/sampling_clock.h"

#include <gtest/gtest.h>
#include <poll.h>

#include <atomic>

namespace cortado {
namespace {

constexpr int64_t kMilli = 1'000'000;

std::atomic<SamplingClock*> running_clock;
std::atomic<int64_t> total_weight;

class Sampling {
 public:
  explicit Sampling(int64_t interval_nanos) {
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int, siginfo_t* signal, void*) {
      if (SamplingClock* clock = running_clock) total_weight += clock->weight_of(*signal, false);
    };
    sigaction(SIGPROF, &action, nullptr);
    total_weight = 0;
    running_clock = new SamplingClock(interval_nanos);
  }
  ~Sampling() { delete running_clock.exchange(nullptr); }
};

void compute() {
  for (std::atomic<int> turns = 0; turns < 20'000;) ++turns;
}

TEST(TimeBalance, MakesUpForAnEstimateThatWasTooHigh) {
  TimeBalance balance(100);
  EXPECT_EQ(balance.charge_rest(110), 10);
  EXPECT_EQ(balance.charge(40), 40);
  EXPECT_EQ(balance.charge_rest(130), 0);
  EXPECT_EQ(balance.charge_rest(155), 5);
}

// The first is shorter than any kernel's tick, and the second is not.
TEST(SamplingClock, WeightsAddUpToProcessorTime) {
  for (const int64_t interval : {kMilli / 5, 10 * kMilli}) {
    const Sampling sampling(interval);
    const int64_t start = process_cpu_nanos();
    while (process_cpu_nanos() - start < 200 * kMilli) compute();
    EXPECT_NEAR(total_weight, process_cpu_nanos() - start, 40 * kMilli) << interval;
  }
}

TEST(SamplingClock, NeverInterruptsAWait) {
  const Sampling sampling(kMilli / 20);
  for (int i = 0; i < 200; ++i) {
    compute();
    ASSERT_EQ(poll(nullptr, 0, 1), 0);
  }
  EXPECT_GT(total_weight, 0);
}

}  // namespace
}  // namespace cortado
