#include "gc/space.h"

#include <algorithm>
#include <cstring>

#include "support/bits.h"
#include "support/check.h"
#include "support/event_counter.h"
#include "support/os.h"

namespace cortado {

Space::Space(std::span<std::byte> reserved)
    : start_(reserved.data()),
      end_(start_),
      reserved_end_(start_ + reserved.size()),
      written_end_(start_),
      mapped_end_(start_),
      touched_end_(start_),
      top_(start_) {}

std::span<std::byte> Space::claim(size_t needed, size_t wanted, EventCounter* retries) {
  std::byte* memory = top();
  while (true) {
    const size_t size = std::min(wanted, static_cast<size_t>(end_ - memory));
    if (size < needed) return {};
    if (top_.compare_exchange_weak(memory, memory + size, std::memory_order_relaxed)) return {memory, size};
    if (retries != nullptr) retries->add();
  }
}

void Space::zero(std::span<std::byte> claimed) const {
  if (claimed.empty() || claimed.data() >= written_end_) return;
  std::memset(claimed.data(), 0,
              std::min(claimed.size(), static_cast<size_t>(written_end_ - claimed.data())));
}

bool Space::give_back(std::span<std::byte> unused) {
  std::byte* expected = unused.data() + unused.size();
  return top_.compare_exchange_strong(expected, unused.data(), std::memory_order_relaxed);
}

std::span<std::byte> Space::take_untouched(size_t size) {
  std::byte* const used_end = top();
  std::byte* const first = std::max({used_end, written_end_, touched_end_});
  touched_end_ = std::max(first, used_end + std::min(size, static_cast<size_t>(end_ - used_end)));
  return {first, touched_end_};
}

void Space::note_mapped() { written_end_ = mapped_end_ = top(); }

void Space::set_top(std::byte* new_top) {
  CHECK(new_top >= start_ && new_top <= end_);
  written_end_ = std::max(written_end_, top());
  top_.store(new_top, std::memory_order_relaxed);
}

void Space::discard_unused() {
  std::byte* const first = align_up(top(), page_size());
  discard_memory(first, end_ - first);
  written_end_ = std::max(std::min(written_end_, first), mapped_end_);
  touched_end_ = std::min(touched_end_, first);
}

void Space::resize(size_t new_capacity) {
  std::byte* new_end = start_ + new_capacity;
  CHECK(new_end >= top() && new_end <= reserved_end_);
  if (new_end > end_ && !commit_memory(end_, new_end - end_)) return;
  if (new_end < end_) uncommit_memory(new_end, end_ - new_end);
  end_ = new_end;
  written_end_ = std::max(std::min(written_end_, end_), mapped_end_);
  touched_end_ = std::min(touched_end_, end_);
}

}  // namespace cortado
