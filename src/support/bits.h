// Sizes and alignment. Every alignment is a power of two.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace cortado {

inline constexpr size_t KiB = 1024;
inline constexpr size_t MiB = 1024 * KiB;
inline constexpr size_t GiB = 1024 * MiB;
inline constexpr size_t kCacheLineSize = 64;

template <std::integral T>
constexpr T align_down(T value, size_t alignment) {
  return static_cast<T>(value & ~static_cast<T>(alignment - 1));
}

template <std::integral T>
constexpr T align_up(T value, size_t alignment) {
  return align_down(static_cast<T>(value + static_cast<T>(alignment - 1)), alignment);
}

template <std::integral T>
constexpr bool is_aligned(T value, size_t alignment) {
  return align_down(value, alignment) == value;
}

template <typename T>
T* align_down(T* pointer, size_t alignment) {
  return reinterpret_cast<T*>(align_down(reinterpret_cast<uintptr_t>(pointer), alignment));
}

template <typename T>
T* align_up(T* pointer, size_t alignment) {
  return reinterpret_cast<T*>(align_up(reinterpret_cast<uintptr_t>(pointer), alignment));
}

template <typename T>
bool is_aligned(T* pointer, size_t alignment) {
  return is_aligned(reinterpret_cast<uintptr_t>(pointer), alignment);
}

}  // namespace cortado
