#include "interp/handler_table.h"

#include <bit>

namespace cortado {
namespace {

// The space for stubs holds fewer handlers than this many bits can number.
constexpr int kNumberBits = 20;
constexpr uint32_t kNumberMask = (1U << kNumberBits) - 1;
constexpr size_t kFirstRoom = 1024;

uint32_t hash_of(const Run& run) { return static_cast<uint32_t>(run.hash() >> 32); }

}  // namespace

CodeAddress HandlerTable::find(const Run& run) const {
  const uint32_t hash = hash_of(run);
  for (size_t i = hash; !index_.empty(); ++i) {
    const uint32_t word = index_[i & (index_.size() - 1)];
    if (word == 0) break;
    if ((word ^ hash) > kNumberMask) continue;
    const Entry& entry = entries_[(word & kNumberMask) - 1];
    if (entry.run == run) return entry.handler;
  }
  return 0;
}

void HandlerTable::add(const Run& run, CodeAddress handler) {
  if (entries_.size() >= index_.size() / 4 * 3) reserve(std::max(kFirstRoom, 2 * entries_.size()));
  entries_.push_back({run, handler});
  enter(static_cast<uint32_t>(entries_.size()));
}

void HandlerTable::reserve(size_t count) {
  entries_.reserve(count);
  index_.assign(std::bit_ceil(entries_.capacity() / 3 * 4), 0);
  for (uint32_t number = 1; number <= entries_.size(); ++number) enter(number);
}

void HandlerTable::enter(uint32_t number) {
  const uint32_t hash = hash_of(entries_[number - 1].run);
  size_t i = hash;
  while (index_[i & (index_.size() - 1)] != 0) ++i;
  index_[i & (index_.size() - 1)] = (hash & ~kNumberMask) | number;
}

}  // namespace cortado
