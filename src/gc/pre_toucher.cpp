#include "gc/pre_toucher.h"

#include <algorithm>

#include "support/bits.h"
#include "support/os.h"

namespace cortado {
namespace {

// Fewer faults than this are not worth a thread.
constexpr size_t kLeastWorthwhile = 1 * MiB;
constexpr size_t kEdenShareBeforeStart = 8;

}  // namespace

PreToucher::PreToucher(Generations& generations, const MarkBitmap& bitmap)
    : generations_(generations), bitmap_(bitmap) {}

void PreToucher::expect(size_t survivors) {
  expected_ = survivors;
  trigger_ =
      survivors >= kLeastWorthwhile ? generations_.eden().capacity() / kEdenShareBeforeStart : SIZE_MAX;
}

void PreToucher::start() {
  if (trigger_.exchange(SIZE_MAX) == SIZE_MAX) return;
  const std::span<std::byte> survivor = generations_.to().take_untouched(expected_);
  // What fits the survivor space is promoted only if it has been there before.
  const size_t overflow = expected_ - std::min(expected_, generations_.to().capacity());
  const std::span<std::byte> old = generations_.old().take_untouched(overflow + generations_.from().used());
  if (survivor.empty() && old.empty()) return;
  {
    const FutexLock::Guard guard(lock_);
    planned_.insert(planned_.end(), {bitmap_.memory_for(old), old,
                                     generations_.object_starts().memory_for(old), cards_for(old), survivor});
  }
  thread_.wake();
}

// A page at a time, because the kernel holds up changes to the address space meanwhile.
void PreToucher::touch_planned() {
  while (true) {
    std::span<std::byte> piece;
    {
      const FutexLock::Guard guard(lock_);
      if (planned_.empty()) return;
      std::span<std::byte>& range = planned_.back();
      piece = range.first(std::min(range.size(), kHugePageSize));
      range = range.subspan(piece.size());
      if (range.empty()) planned_.pop_back();
    }
    std::byte* first_page = align_down(piece.data(), page_size());
    if (!piece.empty())
      populate_memory(first_page, align_up(piece.data() + piece.size(), page_size()) - first_page);
  }
}

}  // namespace cortado
