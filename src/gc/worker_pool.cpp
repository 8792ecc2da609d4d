#include "gc/worker_pool.h"

#include <immintrin.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>

#include "support/flags.h"
#include "support/os.h"

namespace cortado {
namespace {

// Beyond this, memory bandwidth rather than processors limits a collection.
constexpr uint32_t kMostDefaultWorkers = 16;

constexpr uint32_t kSpinningRounds = 200;
constexpr uint32_t kYieldingRounds = 4000;
constexpr useconds_t kNapMicros = 50;

uint32_t worker_count() {
  const uint32_t asked = flags().ParallelGCThreads;
  return asked != 0 ? asked : std::min(processor_count(), kMostDefaultWorkers);
}

}  // namespace

WorkerPool::WorkerPool()
    : size_(worker_count()), solo_budget_(size_ > 1 ? size_t{flags().ParallelGCThreshold} : SIZE_MAX) {}

void WorkerPool::wake_helpers() {
  for (auto worker = static_cast<uint32_t>(helpers_.size() + 1); worker < size_; ++worker) {
    helpers_.emplace_back("GC worker", [this, worker] { help(worker); });
  }
  for (ServiceThread& helper : helpers_) helper.wake();
}

void WorkerPool::run(Task task) {
  task_ = &task;
  door_ = kOpen;
  wake_helpers();
  task(0);
  door_ -= kOpen;
  for (Backoff backoff; door_ != 0;) backoff.wait();
  task_ = nullptr;
}

void WorkerPool::help(uint32_t worker) {
  for (uint32_t door = door_; (door & kOpen) != 0;) {
    if (!door_.compare_exchange_weak(door, door + 1)) continue;
    (*task_)(worker);
    --door_;
    return;
  }
}

void Backoff::wait() {
  if (++rounds_ < kSpinningRounds) {
    _mm_pause();
  } else if (rounds_ < kYieldingRounds) {
    sched_yield();
  } else {
    usleep(kNapMicros);
  }
}

}  // namespace cortado
