// Samples the objects that contain the points of a Poisson process on each thread's allocated bytes.
//
// The thread's buffer is made to end at the next point, so machine code needs no check of its own.
#include <cmath>
#include <random>
#include <utility>

#include "object/method_area.h"
#include "probes/profiler/sampler.h"
#include "probes/profiler/stack_sample.h"
#include "runtime/heap/allocation_watcher.h"
#include "runtime/observer.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

struct SampledThread {
  std::mt19937_64 random;
  uint64_t next_point = 0;          // In Tlab::allocated_bytes().
  std::byte* hidden_end = nullptr;  // The buffer's real end, while that is lowered.
  StackSample sample{};
};

constinit thread_local SampledThread* sampled_thread = nullptr;

class AllocationSampler final : public Observer, public AllocationWatcher {
 public:
  AllocationSampler(Profile& profile, uint64_t mean_bytes)
      : profile_(profile), mean_bytes_(static_cast<double>(mean_bytes)) {}

  void on_thread_start(Thread& thread) override {
    sampled_thread = new SampledThread{std::mt19937_64(++started_threads_)};
    choose_next_point(thread.tlab);
  }
  void on_thread_end(Thread& thread) override {
    before_allocating(thread);
    delete std::exchange(sampled_thread, nullptr);
  }

  void before_allocating(Thread& thread) override {
    if (sampled_thread == nullptr) return;
    std::byte* const end = std::exchange(sampled_thread->hidden_end, nullptr);
    // A collection may have taken the buffer away.
    if (end != nullptr && thread.tlab.end != nullptr) thread.tlab.end = end;
  }

  void on_allocated(Thread& thread, const Class& cls, size_t size) override {
    if (sampled_thread == nullptr) return;
    SampledThread& self = *sampled_thread;
    Tlab& tlab = thread.tlab;
    if (tlab.allocated_bytes() > self.next_point) {
      const auto bytes = static_cast<double>(size);
      const double chance_of_sample = -std::expm1(-bytes / mean_bytes_);
      self.sample.take_here(thread, {Step::Kind::kClass, low_address(&cls)}, profile_.most_frames());
      profile_.add(self.sample, std::llround(bytes / chance_of_sample));
      choose_next_point(tlab);
    }
    const uint64_t distance = self.next_point - tlab.allocated_bytes();
    if (distance < static_cast<uint64_t>(tlab.end - tlab.top))
      self.hidden_end = std::exchange(tlab.end, tlab.top + distance);
  }

 private:
  void choose_next_point(const Tlab& tlab) const {
    const double gap = std::exponential_distribution(1 / mean_bytes_)(sampled_thread->random);
    sampled_thread->next_point = tlab.allocated_bytes() + static_cast<uint64_t>(std::min(gap, 0x1p62));
  }

  Profile& profile_;
  double mean_bytes_;
  std::atomic<uint64_t> started_threads_{0};
};

}  // namespace

void start_allocation_sampling(Profile& profile, uint64_t mean_bytes) {
  auto* sampler = new AllocationSampler(profile, mean_bytes);
  allocation_watcher = sampler;
  add_observer(*sampler);
}

}  // namespace cortado
