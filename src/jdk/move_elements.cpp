#include "jdk/move_elements.h"

#include <cstdint>
#include <cstring>

namespace cortado {
namespace {

using Vector16 = uint8_t __attribute__((vector_size(16)));
using Vector32 = uint8_t __attribute__((vector_size(32)));

// For one to two chunks' worth. Loading both before storing either makes any overlap harmless.
template <typename Chunk>
[[gnu::always_inline]] inline void move_both_ends(std::byte* to, const std::byte* from, size_t size) {
  Chunk head;
  Chunk tail;
  std::memcpy(&head, from, sizeof head);
  std::memcpy(&tail, from + size - sizeof tail, sizeof tail);
  std::memcpy(to, &head, sizeof head);
  std::memcpy(to + size - sizeof tail, &tail, sizeof tail);
}

// For more than two chunks' worth. The stores between the two ends are aligned.
template <typename Chunk>
[[gnu::always_inline]] inline void move_chunks(std::byte* to, const std::byte* from, size_t size) {
  constexpr size_t kStep = sizeof(Chunk);
  Chunk head;
  Chunk tail;
  Chunk chunk;
  std::memcpy(&head, from, kStep);
  std::memcpy(&tail, from + size - kStep, kStep);
  const auto address = reinterpret_cast<uintptr_t>(to);
  if (address - reinterpret_cast<uintptr_t>(from) >= size) {
    for (size_t at = kStep - address % kStep; at < size - kStep; at += kStep) {
      std::memcpy(&chunk, from + at, kStep);
      std::memcpy(to + at, &chunk, kStep);
    }
  } else {
    for (size_t end = size - (address + size) % kStep; end > kStep; end -= kStep) {
      std::memcpy(&chunk, from + end - kStep, kStep);
      std::memcpy(to + end - kStep, &chunk, kStep);
    }
  }
  std::memcpy(to, &head, kStep);
  std::memcpy(to + size - kStep, &tail, kStep);
}

[[gnu::target("avx2")]] void move_with_avx(std::byte* to, const std::byte* from, size_t size) {
  if (size > 2 * sizeof(Vector32)) {
    move_chunks<Vector32>(to, from, size);
  } else {
    move_both_ends<Vector32>(to, from, size);
  }
}

}  // namespace

void move_elements(void* to, const void* from, size_t size) {
  auto* target = static_cast<std::byte*>(to);
  const auto* source = static_cast<const std::byte*>(from);
  if (size > 32) {
    if (__builtin_cpu_supports("avx2")) {
      move_with_avx(target, source, size);
    } else {
      move_chunks<Vector16>(target, source, size);
    }
  } else if (size >= 16) {
    move_both_ends<Vector16>(target, source, size);
  } else if (size >= 8) {
    move_both_ends<uint64_t>(target, source, size);
  } else if (size >= 4) {
    move_both_ends<uint32_t>(target, source, size);
  } else if (size >= 2) {
    move_both_ends<uint16_t>(target, source, size);
  } else if (size == 1) {
    *target = *source;
  }
}

}  // namespace cortado
