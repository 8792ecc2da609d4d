// The return type of an operation that can throw a Java exception.
//
// A Result says only whether something was thrown; the throwable itself waits on the thread, where
// the collector sees it.
#pragma once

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
  Result(T value) : value_(std::move(value)) {}

  template <typename U>
    requires(!std::is_same_v<std::remove_cvref_t<U>, T> && !std::is_same_v<std::remove_cvref_t<U>, Result> &&
             !std::is_same_v<std::remove_cvref_t<U>, Thrown> && std::is_convertible_v<U, T>)
  Result(U&& value) : value_(std::in_place, std::forward<U>(value)) {}

  template <typename U>
    requires(!std::is_same_v<U, T> && std::is_convertible_v<U, T>)
  Result(Result<U> other) {
    if (other.ok()) value_.emplace(std::move(other).value());
  }

  bool ok() const { return value_.has_value(); }

  T value() const& {
    DCHECK(ok());
    return *value_;
  }
  T value() && {
    DCHECK(ok());
    return std::move(*value_);
  }

 private:
  std::optional<T> value_;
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
