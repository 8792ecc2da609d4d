// The loops over elements of Java arrays that leaves share. None checks a range.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "runtime/leaves/vectors.h"

namespace cortado {

// The searches return `count` if they find nothing.
template <int kWidth, typename T>
size_t first_difference(const T* left, const T* right, size_t count) {
  if constexpr (sizeof(T) == 8) {  // SSE2 cannot compare such lanes.
    const auto halves = [](const T* row) { return reinterpret_cast<const uint32_t*>(row); };
    return first_difference<kWidth>(halves(left), halves(right), 2 * count) / 2;
  } else {
    return first_where<kWidth>(count, [](auto a, auto b) { return a != b; }, left, right);
  }
}

template <int kWidth, typename T>
size_t first_equal_to(T wanted, const T* row, size_t count) {
  return first_where<kWidth>(count, [=](auto element) { return element == wanted; }, row);
}

template <int kWidth, typename T>
size_t first_with_any_of(T bits, const T* row, size_t count) {
  return first_where<kWidth>(count, [=](auto element) { return (element & bits) != 0; }, row);
}

template <int kWidth, typename Left, typename Right>
bool are_equal(const Left* left, const Right* right, size_t count) {
  if constexpr (std::is_same_v<Left, Right>) {
    return first_difference<kWidth>(left, right, count) == count;
  } else {
    return std::equal(left, left + count, right);
  }
}

template <int kWidth, typename T>
void fill_elements(T* row, size_t count, T value) {
  for_each_chunk<kWidth / sizeof(T)>(
      count, [=]<int kLanes>(size_t at) { store_lanes<kLanes>(row + at, Vector<T, kLanes>{} + value); });
}

// Widens or truncates. The rows do not overlap.
template <int kWidth, typename To, typename From>
void convert_elements(To* to, const From* from, size_t count) {
  for_each_chunk<kWidth>(count, [=]<int kLanes>(size_t at) {
    if constexpr (kLanes >= 8) {
      // A register at a time, of which the compiler makes the best code.
      constexpr int kPart = std::min(kLanes, kWidth / 2);
      for (size_t part = at; part < at + kLanes; part += kPart) {
        store_lanes<kPart>(to + part,
                           __builtin_convertvector(load_lanes<kPart>(from + part), Vector<To, kPart>));
      }
    } else {
#pragma GCC unroll 4
      for (int lane = 0; lane < kLanes; ++lane) to[at + lane] = static_cast<To>(from[at + lane]);
    }
  });
}

// 31 to the powers from kCount down to 0.
template <int kCount>
inline constexpr auto kHashWeights = [] {
  std::array<uint32_t, kCount + 1> weights{};
  weights[kCount] = 1;
  for (int i = kCount; i > 0; --i) weights[i - 1] = 31 * weights[i];
  return weights;
}();

template <int kLanes, typename T>
Vector<uint32_t, kLanes> load_as_ints(const T* from) {
  // In two steps, because the compiler widens bytes to ints one by one.
  using Halfway = std::conditional_t<sizeof(T) == 1, int16_t, T>;
  return __builtin_convertvector(__builtin_convertvector(load_lanes<kLanes>(from), Vector<Halfway, kLanes>),
                                 Vector<uint32_t, kLanes>);
}

// Continues `hash` over whole blocks of kVectors vectors, and moves `row` past them. Each lane hashes
// its own column, and the columns are weighted at the end.
template <int kLanes, int kVectors, typename T>
uint32_t hash_blocks(uint32_t hash, const T*& row, const T* end) {
  constexpr int kBlock = kLanes * kVectors;
  constexpr auto& kWeights = kHashWeights<kBlock>;
  if (end - row < kBlock) return hash;
  Vector<uint32_t, kLanes> columns[kVectors] = {};
  for (; end - row >= kBlock; row += kBlock) {
    hash *= kWeights[0];
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; ++i)
      columns[i] = columns[i] * kWeights[0] + load_as_ints<kLanes>(row + i * kLanes);
  }
  Vector<uint32_t, kLanes> sums{};
#pragma GCC unroll 4
  for (int i = 0; i < kVectors; ++i) sums += columns[i] * load_lanes<kLanes>(&kWeights[1 + i * kLanes]);
  for (int lane = 0; lane < kLanes; ++lane) hash += sums[lane];
  return hash;
}

// hash = 31 * hash + element, for each element.
template <int kWidth, typename T>
int32_t polynomial_hash(uint32_t hash, const T* row, size_t count) {
  const T* const end = row + count;
  hash = hash_blocks<kWidth / 4, 4>(hash, row, end);
  constexpr auto& kWeights = kHashWeights<4>;
  for (; end - row >= 4; row += 4) {
    hash = hash * kWeights[0] + (row[0] * kWeights[1] + row[1] * kWeights[2] + row[2] * kWeights[3] + row[3]);
  }
  for (; row < end; ++row) hash = 31 * hash + *row;
  return static_cast<int32_t>(hash);
}

}  // namespace cortado
