// The threads that share a pause's work. The one that stopped the world is worker 0.
//
// It never waits for a helper to wake: one that arrives after the work is done stays out. So a task
// must be complete with whichever workers turn up.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "gc/service_thread.h"
#include "support/function_ref.h"

namespace cortado {

// Whether other workers may race for the same objects. Only then are atomic instructions paid for.
enum class Company : uint8_t { kAlone, kShared };

class WorkerPool {
 public:
  using Task = FunctionRef<void(uint32_t worker)>;

  // As many as -XX:ParallelGCThreads asks for.
  WorkerPool();

  uint32_t size() const { return size_; }
  // The bytes that a phase handles before it is worth waking the helpers.
  size_t solo_budget() const { return solo_budget_; }

  // The first call starts their threads, which a pause is spared if it is made beforehand.
  void wake_helpers();
  // Returns when all who began the task have finished it. A helper may run it more than once.
  void run(Task task);

 private:
  static constexpr uint32_t kOpen = 1U << 31;

  void help(uint32_t worker);

  uint32_t size_;
  size_t solo_budget_;
  const Task* task_ = nullptr;
  std::atomic<uint32_t> door_{0};  // kOpen, plus the number of helpers inside.
  std::deque<ServiceThread> helpers_;
};

// Waits for another worker, which is usually microseconds away but may have lost its processor.
class Backoff {
 public:
  void wait();

 private:
  uint32_t rounds_ = 0;
};

}  // namespace cortado
