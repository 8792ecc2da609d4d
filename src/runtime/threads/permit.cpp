#include "runtime/threads/permit.h"

#include "runtime/threads/spin.h"
#include "support/os.h"

namespace cortado {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;
constexpr int kSpinRounds = 7;

int64_t nanos_until(Deadline deadline) { return static_cast<int64_t>(deadline) - monotonic_nanos(); }

}  // namespace

Deadline deadline_after_nanos(int64_t nanos) {
  int64_t sum = 0;
  return __builtin_add_overflow(monotonic_nanos(), nanos, &sum) ? Deadline::kNever : Deadline{sum};
}

Deadline deadline_after_millis(int64_t millis) {
  int64_t nanos = 0;
  if (__builtin_mul_overflow(millis, kNanosPerMilli, &nanos)) return Deadline::kNever;
  return deadline_after_nanos(nanos);
}

void Permit::give() {
  if (state_.exchange(kPresent) == kAwaited) futex_wake(state_);
}

bool Permit::try_take() {
  return state_.load(std::memory_order_relaxed) == kPresent && state_.exchange(kAbsent) == kPresent;
}

bool Permit::take(Deadline deadline) {
  if (spin_until(kSpinRounds, [this] { return try_take(); })) return true;
  uint32_t absent = kAbsent;
  state_.compare_exchange_strong(absent, kAwaited);
  while (state_.load() == kAwaited) {
    if (deadline == Deadline::kNever) {
      futex_wait(state_, kAwaited);
    } else if (!futex_wait(state_, kAwaited, nanos_until(deadline))) {
      break;
    }
  }
  return state_.exchange(kAbsent) == kPresent;
}

}  // namespace cortado
