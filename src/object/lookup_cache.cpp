#include "object/lookup_cache.h"

#include <algorithm>
#include <vector>

#include "object/method_area.h"
#include "support/check.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

constexpr uint32_t kEntrySize = sizeof(uint64_t);
constexpr uint32_t kFirstCapacity = 8;
constexpr uint32_t kMostEntriesPerKey = 8;

// Each pair of class and key is inserted once, which is too rare for a lock per table.
constinit FutexLock writer_lock;

SAVED_IN_IMAGE LookupCache* empty_table = nullptr;  // Made with the first class.

uint32_t key_of(uint64_t entry) { return static_cast<uint32_t>(entry); }
uint32_t answer_of(uint64_t entry) { return static_cast<uint32_t>(entry >> 32); }

}  // namespace

LookupCache* LookupCache::empty() {
  static_assert(offsetof(LookupCache, mask_) == kMaskOffset && sizeof(LookupCache) == kEntriesOffset);
  // All zeroes is a table with one empty entry.
  if (empty_table == nullptr)
    empty_table = static_cast<LookupCache*>(metaspace().take(kEntriesOffset + kEntrySize));
  return empty_table;
}

LookupCache* LookupCache::make(Arena& arena, uint32_t capacity) {
  auto* table = static_cast<LookupCache*>(arena.allocate(kEntriesOffset + size_t{capacity} * kEntrySize));
  table->mask_ = (capacity - 1) * kEntrySize;
  return table;
}

std::atomic<uint64_t>& LookupCache::entry_at(uint32_t offset) const {
  return *reinterpret_cast<std::atomic<uint64_t>*>(reinterpret_cast<uintptr_t>(this + 1) + offset);
}

std::atomic<uint64_t>& LookupCache::probe(uint32_t key) const {
  for (uint32_t offset = hash(key);; offset += kEntrySize) {
    std::atomic<uint64_t>& entry = entry_at(offset & mask_);
    const uint32_t found = key_of(entry.load(std::memory_order_relaxed));
    if (found == key || found == 0) return entry;
  }
}

std::optional<uint32_t> LookupCache::find(uint32_t key) const {
  // A writer may have filled the empty entry with another key since the probe.
  const uint64_t entry = probe(key).load(std::memory_order_acquire);
  if (key_of(entry) != key) return std::nullopt;
  return answer_of(entry);
}

void LookupCache::add(uint64_t entry) {
  probe(key_of(entry)).store(entry, std::memory_order_release);
  ++count_;
}

void LookupCache::for_each(FunctionRef<void(uint32_t, uint32_t)> action) const {
  for (uint32_t offset = 0; offset <= mask_; offset += kEntrySize) {
    const uint64_t entry = entry_at(offset).load(std::memory_order_relaxed);
    if (entry != 0) action(key_of(entry), answer_of(entry));
  }
}

void LookupCache::remove_if(FunctionRef<bool(uint32_t, uint32_t)> is_stale) {
  bool has_stale = false;
  for_each([&](uint32_t key, uint32_t answer) { has_stale = has_stale || is_stale(key, answer); });
  if (!has_stale) return;
  std::vector<uint64_t> kept;
  for (uint32_t offset = 0; offset <= mask_; offset += kEntrySize) {
    const uint64_t entry = entry_at(offset).exchange(0, std::memory_order_relaxed);
    if (entry != 0 && !is_stale(key_of(entry), answer_of(entry))) kept.push_back(entry);
  }
  count_ = 0;
  for (const uint64_t entry : kept) add(entry);
}

void LookupCache::insert(std::atomic<LookupCache*>& cache, Arena& arena, uint32_t key, uint32_t answer) {
  DCHECK(key != 0);
  const FutexLock::Guard guard(writer_lock);
  LookupCache* table = cache.load(std::memory_order_relaxed);
  if (table->find(key).has_value()) return;
  // At most half full. The first probe is the fastest, so a collision also earns more room.
  const auto is_crowded = [&] {
    const bool collides = table->entry_at(hash(key) & table->mask_).load(std::memory_order_relaxed) != 0;
    return (collides ? kMostEntriesPerKey : 2) * (table->count_ + 1) > table->capacity();
  };
  while (is_crowded()) {
    LookupCache* larger = make(arena, std::max(kFirstCapacity, 2 * table->capacity()));
    for (uint32_t offset = 0; offset <= table->mask_; offset += kEntrySize) {
      const uint64_t entry = table->entry_at(offset).load(std::memory_order_relaxed);
      if (entry != 0) larger->add(entry);
    }
    table = larger;
  }
  table->add(uint64_t{answer} << 32 | key);
  cache.store(table, std::memory_order_release);
}

}  // namespace cortado
