// The return type of an operation that can throw a Java exception.
//
// A Result says only whether something was thrown; the throwable itself waits on the thread, where
// the collector sees it.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "support/check.h"

namespace cortado {

// Converts to a failed Result of any type.
struct Thrown {};

template <typename T>
class [[nodiscard]] Result {
 public:
  Result(Thrown /*thrown*/) {}
  Result(T value) : value_(std::move(value)), ok_(1) {}

  template <typename U>
    requires(!std::is_same_v<std::remove_cvref_t<U>, T> && !std::is_same_v<std::remove_cvref_t<U>, Result> &&
             !std::is_same_v<std::remove_cvref_t<U>, Thrown> && std::is_convertible_v<U, T>)
  Result(U&& value) : value_(std::forward<U>(value)), ok_(1) {}

  template <typename U>
    requires(!std::is_same_v<U, T> && std::is_convertible_v<U, T>)
  Result(Result<U> other) : ok_(other.ok() ? 1 : 0) {
    if (other.ok()) value_ = T(std::move(other).value());
  }

  bool ok() const { return ok_ != 0; }

  T value() const& {
    DCHECK(ok());
    return value_;
  }
  T value() && {
    DCHECK(ok());
    return std::move(value_);
  }

 private:
  // Not a std::optional, whose flag g++ stores as a byte and reloads as a word: a stall at every return.
  T value_{};
  std::conditional_t<(sizeof(T) > 4), uint64_t, uint32_t> ok_ = 0;  // NOLINT(bugprone-sizeof-expression)
};

// Success is `return {};`.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Thrown /*thrown*/) : ok_(false) {}

  bool ok() const { return ok_; }
  void value() const { DCHECK(ok()); }

 private:
  bool ok_ = true;
};

}  // namespace cortado

// Yields the value of a Result, or returns Thrown from the enclosing function.
#define TRY(...)                                 \
  ({                                             \
    auto try_result = (__VA_ARGS__);             \
    if (__builtin_expect(!try_result.ok(), 0)) { \
      return ::cortado::Thrown{};                \
    }                                            \
    std::move(try_result).value();               \
  })
