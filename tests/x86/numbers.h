// Java's four kinds of number as C++ types: their names in bytecode, and their edge values.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "object/value.h"
#include "support/format.h"

namespace cortado {

template <typename T>
using Limits = std::numeric_limits<T>;

template <typename T>
constexpr char kLetter = std::is_integral_v<T> ? "IJ"[sizeof(T) / 8] : "FD"[sizeof(T) / 8];
template <typename T>
constexpr char kPrefix = std::is_integral_v<T> ? "il"[sizeof(T) / 8] : "fd"[sizeof(T) / 8];

template <typename T>
std::vector<T> edges() {
  if constexpr (std::is_integral_v<T>) {
    return {0,
            1,
            -1,
            2,
            -7,
            33,
            64,
            0x80,
            0x18000,
            INT32_MIN,
            static_cast<T>(0x180000001),
            Limits<T>::min(),
            Limits<T>::max()};
  } else {
    return {0,
            -T{0},
            1,
            -2.5,
            0x1p31,
            -0x1p31,
            0x1p63,
            -0x1p70,
            Limits<T>::min(),
            Limits<T>::infinity(),
            -Limits<T>::infinity(),
            Limits<T>::quiet_NaN()};
  }
}

template <typename T>
std::string constant(T value) {
  constexpr std::string_view kSuffixes[2][2] = {{"F", "D"}, {"", "L"}};
  using Exact = std::conditional_t<std::is_integral_v<T>, T, double>;
  return fmt::format(" {} {}{} ", sizeof(T) == 8 ? "ldc2_w" : "ldc", Exact{value},
                     kSuffixes[std::is_integral_v<T>][sizeof(T) / 8]);
}

// All NaNs are alike, and the zeros differ.
template <typename T>
uint64_t canonical(T value) {
  return Value(std::isnan(value) ? Limits<T>::quiet_NaN() : value).bits();
}

template <typename T>
T from_value(Value value) {
  if constexpr (std::is_integral_v<T>) return static_cast<T>(value.bits());
  return static_cast<T>(sizeof(T) == 4 ? value.as_float() : value.as_double());
}

template <typename T>
T wrapped(__int128 value) {
  return static_cast<T>(value);
}

}  // namespace cortado
