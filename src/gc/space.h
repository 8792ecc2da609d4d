// A range of the heap that fills from its start by bumping a pointer.
//
// Invariant: start <= top <= end, and the memory up to end is committed.
// Threads:   any thread may claim(), give_back() and zero(), and one at a time take_untouched(); the
//            rest changes only while the world is stopped.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>

namespace cortado {

class EventCounter;

class Space {
 public:
  explicit Space(std::span<std::byte> reserved);

  std::byte* start() const { return start_; }
  std::byte* top() const { return top_.load(std::memory_order_relaxed); }
  size_t used() const { return top() - start_; }
  size_t capacity() const { return end_ - start_; }
  std::span<std::byte> used_range() const { return {start_, used()}; }
  bool contains(const void* address) const { return address >= start_ && address < top(); }

  // As much as there is up to `wanted` bytes, or nothing if there are fewer than `needed`.
  std::span<std::byte> claim(size_t needed, size_t wanted, EventCounter* retries = nullptr);
  // Clears claimed memory, except what is fresh from the kernel.
  void zero(std::span<std::byte> claimed) const;

  // Undoes the end of the latest claim, if nothing was written there. False if another has followed.
  bool give_back(std::span<std::byte> unused);
  // Of the `size` bytes above top, those that neither were used nor have been returned before.
  std::span<std::byte> take_untouched(size_t size);

  // What is used so far comes from a file, and so does not become zero when it is given back.
  void note_mapped();

  void set_top(std::byte* new_top);
  void clear() { set_top(start_); }

  // Returns the pages above top to the system, until they are next used.
  void discard_unused();
  // To a multiple of the page size that holds what is used. Stays as it is if the system refuses.
  void resize(size_t new_capacity);

 private:
  std::byte* start_;
  std::byte* end_;
  std::byte* reserved_end_;
  std::byte* written_end_;  // Above both this and top, memory is still zero.
  std::byte* mapped_end_;
  std::byte* touched_end_;  // What take_untouched() has handed out ends here.
  std::atomic<std::byte*> top_;
};

}  // namespace cortado
