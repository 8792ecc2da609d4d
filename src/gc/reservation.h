// Address space that the collector owns: the heap itself and its side tables.
#pragma once

#include <cstddef>
#include <span>

namespace cortado {

// Starts at a multiple of the huge page size, and is inaccessible until parts are committed.
class Reservation {
 public:
  explicit Reservation(size_t size);
  ~Reservation();
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;

  // Null if there was no room.
  std::byte* start() const { return start_; }
  // False if there was no room, or the system refuses.
  [[nodiscard]] bool commit_all();

 private:
  size_t size_;
  std::byte* start_;
};

// Leaves the start of the range on small pages, so that a short run touches little memory.
void prefer_huge_pages(std::span<std::byte> range);

// An array of zeroes, which costs memory only where it is written.
template <typename T>
class SideTable {
 public:
  explicit SideTable(size_t count) : memory_(count * kEntrySize), is_usable_(memory_.commit_all()) {}

  bool is_usable() const { return is_usable_; }
  T* data() const { return reinterpret_cast<T*>(memory_.start()); }
  T& operator[](size_t index) const { return data()[index]; }
  std::span<std::byte> memory(size_t first, size_t count) const {
    return std::as_writable_bytes(std::span(data() + first, count));
  }

 private:
  static constexpr size_t kEntrySize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.

  Reservation memory_;
  bool is_usable_;
};

}  // namespace cortado
