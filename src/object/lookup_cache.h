// Answers "which method does this interface call select?" and "is this a subtype of that?" for one
// class in constant time.
//
// An open-addressed table, filled on demand, so linking builds no interface tables. An entry is one
// 64-bit word: the key (the address of an InterfaceSelector or a Class) in the low half, the answer
// (the address of a Method; 1 or 0) in the high half. An empty entry is zero, and one always exists.
//
// Threads: readers, machine code too, take no lock. A writer that needs more room publishes a copy.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "support/arena.h"
#include "support/function_ref.h"

namespace cortado {

class LookupCache {
 public:
  static constexpr uint32_t kHashMultiplier = 0x9e3779b1;
  static constexpr int kHashShift = 12;
  static constexpr int32_t kMaskOffset = 0;
  static constexpr int32_t kEntriesOffset = 8;

  // Probing starts `hash(key) & mask` bytes into the entries, and goes upwards and round.
  static constexpr uint32_t hash(uint32_t key) { return (key * kHashMultiplier) >> kHashShift; }

  // The table that every class starts with.
  static LookupCache* empty();

  static void insert(std::atomic<LookupCache*>& cache, Arena& arena, uint32_t key, uint32_t answer);
  std::optional<uint32_t> find(uint32_t key) const;

  void for_each(FunctionRef<void(uint32_t key, uint32_t answer)> action) const;
  // No other thread may be using the table.
  void remove_if(FunctionRef<bool(uint32_t key, uint32_t answer)> is_stale);

 private:
  static LookupCache* make(Arena& arena, uint32_t capacity);

  uint32_t capacity() const { return mask_ / sizeof(uint64_t) + 1; }
  std::atomic<uint64_t>& entry_at(uint32_t offset) const;
  // The entry that holds the key, or the empty one where it belongs.
  std::atomic<uint64_t>& probe(uint32_t key) const;
  void add(uint64_t entry);

  uint32_t mask_;  // (capacity - 1) * 8.
  uint32_t count_;
};

}  // namespace cortado
