// A wake-up call that one thread waits for and any thread gives. One given early is remembered.
#pragma once

#include <atomic>
#include <cstdint>

namespace cortado {

// A point in monotonic time.
enum class Deadline : int64_t { kNever = INT64_MAX };

// Both saturate at kNever.
Deadline deadline_after_nanos(int64_t nanos);
Deadline deadline_after_millis(int64_t millis);

class Permit {
 public:
  void give();
  bool try_take();
  // Blocks, so the caller must be safe. False if the deadline came first.
  bool take(Deadline deadline = Deadline::kNever);

 private:
  static constexpr uint32_t kAbsent = 0;
  static constexpr uint32_t kPresent = 1;
  static constexpr uint32_t kAwaited = 2;

  std::atomic<uint32_t> state_{kAbsent};
};

}  // namespace cortado
