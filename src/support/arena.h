// Bump allocation of zero-filled memory that is freed all at once.
//
// Invariant: no destructor runs for anything allocated here.
// Threads:   a kShared arena may be allocated from by any thread; a kPrivate one by one at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "support/bits.h"
#include "support/futex_lock.h"

namespace cortado {

// Where an arena gets its memory, if not from malloc.
class ChunkSource {
 public:
  // Zero-filled, or null if there is no more.
  virtual void* take(size_t size) = 0;
  virtual void give_back(void* chunk, size_t size) = 0;

 protected:
  ~ChunkSource() = default;
};

class Arena {
 public:
  enum class Sharing : uint8_t { kPrivate, kShared };

  constexpr Arena() = default;
  constexpr explicit Arena(Sharing sharing, ChunkSource* source = nullptr)
      : source_(source), sharing_(sharing) {}
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // Running out of native memory is fatal, so only a request for no bytes can give null.
  void* allocate(size_t size, size_t alignment = alignof(void*)) {
    if (sharing_ == Sharing::kShared) return allocate_locked(size, alignment);
    return bump(size, alignment);
  }

  template <typename T, typename... Args>
  T* make(Args&&... args) {
    return new (allocate(sizeof(T), alignof(T))) T(std::forward<Args>(args)...);
  }

  template <typename T>
  std::span<T> make_array(size_t count) {
    T* elements = allocate_for<T>(count);
    if constexpr (!std::is_trivially_default_constructible_v<T>) {
      for (size_t i = 0; i < count; ++i) new (elements + i) T();
    }
    return {elements, count};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> source) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (source.empty()) return {};
    T* elements = allocate_for<T>(source.size());
    std::memcpy(static_cast<void*>(elements), source.data(), source.size_bytes());
    return {elements, source.size()};
  }

  // Bytes handed out, and bytes taken from the system.
  size_t used() const { return used_.load(std::memory_order_relaxed); }
  size_t committed() const { return committed_.load(std::memory_order_relaxed); }

 private:
  struct Chunk;

  template <typename T>
  T* allocate_for(size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    return static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
  }

  void* bump(size_t size, size_t alignment) {
    used_.store(used() + size, std::memory_order_relaxed);
    const uintptr_t start = align_up(top_, alignment);
    if (start + size > end_) return allocate_in_new_chunk(size, alignment);
    top_ = start + size;
    return reinterpret_cast<void*>(start);
  }

  void* allocate_locked(size_t size, size_t alignment);
  void* allocate_in_new_chunk(size_t size, size_t alignment);

  uintptr_t top_ = 0;
  uintptr_t end_ = 0;
  Chunk* chunks_ = nullptr;
  std::atomic<size_t> used_{0};
  std::atomic<size_t> committed_{0};
  ChunkSource* source_ = nullptr;
  FutexLock lock_;
  Sharing sharing_ = Sharing::kPrivate;
};

}  // namespace cortado
