#include "gc/pre_toucher.h"

#include <algorithm>
#include <utility>

#include "support/bits.h"
#include "support/os.h"

namespace cortado {
namespace {

// Fewer faults than this are not worth a thread.
constexpr size_t kLeastWorthwhile = 1 * MiB;
constexpr size_t kEdenShareBeforeStart = 16;
constexpr size_t kDeadlinePercent = 60;
// At this many bytes for each one allocated, allocating threads touch what the thread has not.
constexpr size_t kPace = 3;

}  // namespace

PreToucher::PreToucher(Generations& generations, const MarkBitmap& bitmap, const Compactor& compactor,
                       WorkerPool& workers)
    : generations_(generations), bitmap_(bitmap), compactor_(compactor), workers_(workers) {}

void PreToucher::cancel() {
  const FutexLock::Guard guard(lock_);
  planned_.clear();
  backlog_ = 0;
}

void PreToucher::expect(size_t survivors) {
  const FutexLock::Guard guard(lock_);
  expected_ = survivors;
  is_planned_ = false;
  trigger_ =
      survivors >= kLeastWorthwhile ? generations_.eden().capacity() / kEdenShareBeforeStart : SIZE_MAX;
}

// The deadline leaves the last part of eden clear, so that no fault here delays a safepoint.
void PreToucher::keep_pace() {
  const Space& eden = generations_.eden();
  const size_t deadline = eden.capacity() / 100 * kDeadlinePercent;
  const size_t used = eden.used();
  size_t late = 0;
  {
    const FutexLock::Guard guard(lock_);
    if (!std::exchange(is_planned_, true)) plan();
    const size_t tolerable = kPace * (deadline - std::min(used, deadline));
    late = backlog_ - std::min(backlog_, tolerable);
    trigger_ = backlog_ == 0 ? SIZE_MAX : deadline - std::min(backlog_ / kPace, deadline);
  }
  for (size_t touched = 0; touched < late && touch_piece(); touched += kHugePageSize) {
  }
}

void PreToucher::plan() {
  const std::span<std::byte> survivor = generations_.to().take_untouched(expected_);
  // What fits the survivor space is promoted only if it has been there before.
  const size_t overflow = expected_ - std::min(expected_, generations_.to().capacity());
  const std::span<std::byte> old = generations_.old().take_untouched(overflow + generations_.from().used());
  if (!old.empty() && young_with_tables_ < generations_.young_capacity()) {
    young_with_tables_ = generations_.young_capacity();
    for (const Space* space : {&generations_.eden(), &generations_.from(), &generations_.to()}) {
      add_full_collection_tables({space->start(), space->capacity()});
    }
  }
  add_full_collection_tables(old);
  for (const auto range : {old, generations_.object_starts().memory_for(old), cards_for(old), survivor})
    add(range);
  if (backlog_ == 0) return;
  thread_.wake();
  workers_.wake_helpers();
}

void PreToucher::add(std::span<std::byte> range) {
  if (!range.empty()) planned_.push_back(range);
  backlog_ += range.size();
}

void PreToucher::add_full_collection_tables(std::span<std::byte> range) {
  add(compactor_.table_for(range));
  add(bitmap_.memory_for(range));
}

// A page at a time, because the kernel holds up changes to the address space meanwhile.
bool PreToucher::touch_piece() {
  std::byte* first = nullptr;
  std::byte* end = nullptr;
  {
    const FutexLock::Guard guard(lock_);
    if (planned_.empty()) return false;
    std::span<std::byte>& range = planned_.back();
    first = range.data();
    end = std::min(first + range.size(), align_up(first + 1, kHugePageSize));
    range = range.subspan(end - first);
    backlog_ -= end - first;
    if (range.empty()) planned_.pop_back();
  }
  first = align_down(first, page_size());
  populate_memory(first, align_up(end, page_size()) - first);
  return true;
}

}  // namespace cortado
