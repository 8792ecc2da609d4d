#include "support/symbol.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "support/arena.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

template <typename T>
uint64_t load_unaligned(const char* address) {
  T value;
  std::memcpy(&value, address, sizeof(value));
  return value;
}

uint64_t multiply_and_fold(uint64_t a, uint64_t b) {
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// Takes eight bytes a step; the last load overlaps the one before instead of looping over a tail.
uint32_t hash_text(std::string_view text) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  const char* bytes = text.data();
  const size_t size = text.size();
  uint64_t state = (size + 1) * kGoldenRatio;
  uint64_t tail = 0;
  if (size >= 8) {
    for (size_t i = 0; i + 8 < size; i += 8) {
      state = multiply_and_fold(state ^ load_unaligned<uint64_t>(bytes + i), kGoldenRatio);
    }
    tail = load_unaligned<uint64_t>(bytes + size - 8);
  } else if (size >= 4) {
    tail = load_unaligned<uint32_t>(bytes) << 32 | load_unaligned<uint32_t>(bytes + size - 4);
  } else {
    for (const char byte : text) tail = tail << 8 | static_cast<uint8_t>(byte);
  }
  state = multiply_and_fold(state ^ tail, kGoldenRatio);
  return static_cast<uint32_t>(state ^ state >> 32);
}

}  // namespace

// Open addressing. A slot packs an entry's address with the top of its hash, so a probe rarely
// touches an entry that does not match. Outgrown slot arrays stay allocated for readers still in
// them; such a reader can only miss a symbol that was added during its own call.
class SymbolTable {
 public:
  Symbol find(std::string_view text, uint32_t hash) const {
    const Slots* slots = slots_.load(std::memory_order_acquire);
    if (slots == nullptr) return {};
    for (size_t i = hash;; ++i) {
      const uint64_t slot = slots->at(i).load(std::memory_order_acquire);
      if (slot == 0) return {};
      if (slot >> kAddressBits == tag_of(hash) && Symbol(entry_in(slot)).view() == text) {
        return Symbol(entry_in(slot));
      }
    }
  }

  Symbol add(std::string_view text, uint32_t hash, bool is_permanent) {
    const FutexLock::Guard guard(lock_);
    if (const Symbol raced = find(text, hash)) return raced;
    const Slots* slots = slots_.load(std::memory_order_relaxed);
    if (slots == nullptr || count_ >= slots->capacity / 4 * 3) slots = grow(slots);

    const size_t size = bytes_for(text.size());
    void* memory = is_permanent ? arena_.allocate(size, alignof(Entry)) : operator new(size);
    auto* entry =
        new (memory) Entry{hash, static_cast<uint32_t>(text.size()), {is_permanent ? Entry::kPermanent : 0}};
    *std::ranges::copy(text, reinterpret_cast<char*>(entry + 1)).out = '\0';
    if (!is_permanent) {
      freeable_.push_back(entry);
      freeable_bytes_ += size;
    }
    insert(*slots, entry);
    ++count_;
    return Symbol(entry);
  }

  void free_unowned() {
    const FutexLock::Guard guard(lock_);
    std::erase_if(freeable_, [this](Entry* entry) {
      if (entry->owners != 0) return entry->is_permanent();
      remove(*slots_.load(), entry);
      --count_;
      freeable_bytes_ -= bytes_for(entry->size);
      operator delete(entry);
      return true;
    });
  }

  SymbolTableUsage usage() {
    const FutexLock::Guard guard(lock_);
    return {count_, arena_.used() + freeable_bytes_, arena_.committed() + freeable_bytes_};
  }

 private:
  using Entry = Symbol::Entry;

  static constexpr int kAddressBits = 48;
  // Holds what booting the class library interns without growing.
  static constexpr size_t kFirstCapacity = 32 * KiB;

  struct Slots {
    size_t capacity;
    uint64_t* words;
    std::atomic_ref<uint64_t> at(size_t i) const { return std::atomic_ref(words[i & (capacity - 1)]); }
  };

  static size_t bytes_for(size_t text_size) { return sizeof(Entry) + text_size + 1; }
  static uint64_t tag_of(uint32_t hash) { return hash >> 16; }
  static const Entry* entry_in(uint64_t slot) {
    return reinterpret_cast<const Entry*>(slot & ((uint64_t{1} << kAddressBits) - 1));
  }

  static void insert(const Slots& slots, const Entry* entry) {
    size_t i = entry->hash;
    while (slots.at(i).load(std::memory_order_relaxed) != 0) ++i;
    slots.at(i).store(tag_of(entry->hash) << kAddressBits | reinterpret_cast<uintptr_t>(entry),
                      std::memory_order_release);
  }

  // The rest of the run is inserted again, so that no probe ends early at the hole.
  static void remove(const Slots& slots, const Entry* entry) {
    size_t i = entry->hash;
    while (entry_in(slots.at(i).load()) != entry) ++i;
    slots.at(i).store(0, std::memory_order_relaxed);
    while (const uint64_t next = slots.at(++i).exchange(0)) insert(slots, entry_in(next));
  }

  const Slots* grow(const Slots* old) {
    const size_t capacity = old == nullptr ? kFirstCapacity : old->capacity * 2;
    const Slots* grown = arena_.make<Slots>(Slots{capacity, arena_.make_array<uint64_t>(capacity).data()});
    for (size_t i = 0; old != nullptr && i < old->capacity; ++i) {
      if (const uint64_t slot = old->at(i).load()) insert(*grown, entry_in(slot));
    }
    slots_.store(grown, std::memory_order_release);
    return grown;
  }

  std::atomic<const Slots*> slots_{nullptr};
  FutexLock lock_;
  size_t count_ = 0;
  Arena arena_;
  std::vector<Entry*> freeable_;
  size_t freeable_bytes_ = 0;
};

namespace {

// Never destroyed: daemon threads still read symbols while the process exits.
union Immortal {
  constexpr Immortal() : table() {}
  ~Immortal() {}  // The default would be deleted.
  SymbolTable table;
};
SAVED_IN_IMAGE Immortal immortal;

SAVED_IN_IMAGE Lasting<SymbolOwner> permanent_owner;

Symbol find_or_add(std::string_view text, bool is_permanent) {
  const uint32_t hash = hash_text(text);
  const Symbol existing = immortal.table.find(text, hash);
  return existing ? existing : immortal.table.add(text, hash, is_permanent);
}

}  // namespace

Symbol Symbol::intern(std::string_view text) {
  const Symbol symbol = find_or_add(text, true);
  if (!symbol.entry_->is_permanent()) symbol.entry_->owners |= Entry::kPermanent;
  return symbol;
}

Symbol Symbol::find(std::string_view text) { return immortal.table.find(text, hash_text(text)); }

SymbolOwner& SymbolOwner::permanent() { return *permanent_owner; }

SymbolOwner::~SymbolOwner() {
  for (const Symbol symbol : owned_) --symbol.entry_->owners;
}

Symbol SymbolOwner::intern(std::string_view text) {
  if (this == &*permanent_owner) return Symbol::intern(text);
  const Symbol symbol = find_or_add(text, false);
  if (symbol.entry_->is_permanent()) return symbol;
  ++symbol.entry_->owners;
  const FutexLock::Guard guard(lock_);
  owned_.push_back(symbol);
  return symbol;
}

void free_unowned_symbols() { immortal.table.free_unowned(); }

SymbolTableUsage symbol_table_usage() { return immortal.table.usage(); }

}  // namespace cortado

fmt::appender fmt::formatter<cortado::Symbol>::format(cortado::Symbol symbol,
                                                      fmt::format_context& context) const {
  return formatter<fmt::string_view>::format(symbol.view(), context);
}
