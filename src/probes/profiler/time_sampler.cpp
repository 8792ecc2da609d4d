// Samples each thread in its own handler of SIGPROF.
#include <ucontext.h>

#include <cerrno>

#include "gc/service_thread.h"
#include "probes/profiler/sampler.h"
#include "probes/profiler/sampling_clock.h"
#include "probes/profiler/stack_sample.h"
#include "runtime/observer.h"

namespace cortado {
namespace {

struct SampledThread {
  const Thread* thread;
  SamplingClock clock;
  StackSample sample{};  // Too large for a stack that is about to overflow.
};

constinit Profile* the_profile = nullptr;
constinit int64_t asked_interval_nanos = 0;
constinit std::atomic<int64_t> longest_interval_nanos{0};
constinit thread_local std::atomic<SampledThread*> sampled_thread{nullptr};

void take_sample(int /*number*/, siginfo_t* signal, void* context) {
  SampledThread* self = sampled_thread;
  if (self == nullptr) return;
  const int saved_errno = errno;
  const auto value_of = [context](int name) {
    return static_cast<uintptr_t>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[name]);
  };
  // The syscall instruction leaves its return address in rcx, but so does an indirect call of Java code.
  const bool ends_system_call = value_of(REG_RCX) == value_of(REG_RIP) && value_of(REG_RIP) > INT32_MAX;
  if (const int64_t weight = self->clock.weight_of(*signal, ends_system_call); weight > 0) {
    self->sample.take_interrupted(
        self->thread, {value_of(REG_RIP), value_of(REG_RSP), value_of(REG_RAX), value_of(REG_RBX)},
        the_profile->most_frames());
    the_profile->add(self->sample, weight);
  }
  errno = saved_errno;
}

void sample_this_thread(const Thread* thread) {
  auto* self = new SampledThread{thread, SamplingClock(asked_interval_nanos)};
  if (self->clock.interval_nanos() > longest_interval_nanos)
    longest_interval_nanos = self->clock.interval_nanos();
  sampled_thread = self;
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPROF);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

class TimeSampler final : public Observer {
 public:
  void on_thread_start(Thread& thread) override { sample_this_thread(&thread); }
  void on_thread_end(Thread& /*thread*/) override { delete sampled_thread.exchange(nullptr); }
};

}  // namespace

void start_time_sampling(Profile& profile, int64_t interval_nanos) {
  the_profile = &profile;
  asked_interval_nanos = interval_nanos;
  struct sigaction action{};
  action.sa_sigaction = take_sample;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  on_service_thread_start = [] { sample_this_thread(nullptr); };
  add_observer(*new TimeSampler);
}

int64_t real_interval_nanos() { return longest_interval_nanos; }

}  // namespace cortado
