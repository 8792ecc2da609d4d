// Interned modified-UTF-8 strings, which compare by address.
//
// Invariant: equal text gives the same Symbol. It lives for good, or for as long as a SymbolOwner has it.
// Threads:   any thread may intern; finding a symbol that exists takes no lock.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/format.h"
#include "support/futex_lock.h"

namespace cortado {

class Symbol {
 public:
  // The null symbol, which reads as empty text but differs from intern("").
  constexpr Symbol() = default;

  // For good. Text that a program can make up goes through a SymbolOwner instead.
  static Symbol intern(std::string_view text);
  // Null if `text` is not interned. Unless it is owned, the result lasts until the next safepoint.
  static Symbol find(std::string_view text);

  explicit operator bool() const { return entry_ != nullptr; }
  bool operator==(const Symbol&) const = default;

  std::string_view view() const { return {c_str(), size()}; }
  const char* c_str() const { return entry_ != nullptr ? entry_->text() : ""; }
  size_t size() const { return entry_ != nullptr ? entry_->size : 0; }
  // Depends on the text alone, so it is the same in every run.
  uint32_t hash() const { return entry_ != nullptr ? entry_->hash : 0; }

 private:
  friend class SymbolOwner;
  friend class SymbolTable;

  // Followed by the text and a NUL.
  struct Entry {
    static constexpr uint32_t kPermanent = 1U << 31;

    uint32_t hash;
    uint32_t size;
    mutable std::atomic<uint32_t> owners;  // A count, and kPermanent.
    bool is_permanent() const { return (owners.load(std::memory_order_relaxed) & kPermanent) != 0; }
    const char* text() const { return reinterpret_cast<const char*>(this + 1); }
  };

  explicit Symbol(const Entry* entry) : entry_(entry) {}

  const Entry* entry_ = nullptr;
};

// Keeps the symbols that it interns until it is destroyed. Thread-safe.
class SymbolOwner {
 public:
  constexpr SymbolOwner() = default;
  ~SymbolOwner();
  SymbolOwner(const SymbolOwner&) = delete;
  SymbolOwner& operator=(const SymbolOwner&) = delete;

  // The one that interns for good.
  static SymbolOwner& permanent();

  Symbol intern(std::string_view text);

 private:
  FutexLock lock_;
  std::vector<Symbol> owned_;
};

// No other thread may be using the table.
void free_unowned_symbols();

struct SymbolTableUsage {
  size_t symbols;
  size_t bytes;
  size_t committed;
};
SymbolTableUsage symbol_table_usage();

}  // namespace cortado

template <>
struct std::hash<cortado::Symbol> {
  size_t operator()(cortado::Symbol symbol) const noexcept { return symbol.hash(); }
};

template <>
struct fmt::formatter<cortado::Symbol> : fmt::formatter<fmt::string_view> {
  fmt::appender format(cortado::Symbol symbol, fmt::format_context& context) const;
};
