// Interned modified-UTF-8 strings, which compare by address.
//
// Invariant: equal text gives the same Symbol, and a Symbol is never freed.
// Threads:   any thread may intern; finding a symbol that exists takes no lock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/format.h"

namespace cortado {

class Symbol {
 public:
  // The null symbol, which reads as empty text but differs from intern("").
  constexpr Symbol() = default;

  static Symbol intern(std::string_view text);
  // Null if `text` was never interned.
  static Symbol find(std::string_view text);

  explicit operator bool() const { return entry_ != nullptr; }
  bool operator==(const Symbol&) const = default;

  std::string_view view() const { return {c_str(), size()}; }
  const char* c_str() const { return entry_ != nullptr ? entry_->text() : ""; }
  size_t size() const { return entry_ != nullptr ? entry_->size : 0; }
  // Depends on the text alone, so it is the same in every run.
  uint32_t hash() const { return entry_ != nullptr ? entry_->hash : 0; }

 private:
  friend class SymbolTable;

  // Followed by the text and a NUL.
  struct Entry {
    uint32_t hash;
    uint32_t size;
    const char* text() const { return reinterpret_cast<const char*>(this + 1); }
  };

  explicit Symbol(const Entry* entry) : entry_(entry) {}

  const Entry* entry_ = nullptr;
};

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
