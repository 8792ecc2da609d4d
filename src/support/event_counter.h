// An exact count of something that happens off the fast paths, for -XX:+PrintCounters. Defining one
// at namespace scope is all that it takes to have it reported.
//
// Threads: any may add.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace cortado {

class EventCounter {
 public:
  EventCounter(const char* counter_name, const char* counter_meaning) noexcept
      : name(counter_name), meaning(counter_meaning), next(std::exchange(first, this)) {}

  void add() {
    if (is_counting) count_.fetch_add(1, std::memory_order_relaxed);
  }
  uint64_t count() const { return count_.load(std::memory_order_relaxed); }

  static inline constinit bool is_counting = false;  // Set during boot.
  static inline constinit const EventCounter* first = nullptr;

  const char* const name;
  const char* const meaning;
  const EventCounter* const next;

 private:
  std::atomic<uint64_t> count_{0};
};

}  // namespace cortado
