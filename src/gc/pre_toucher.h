// Takes the page faults of a collection before it starts, on a thread of its own.
//
// While eden fills, the memory that the next young collection is expected to copy into is made
// resident. That changes no contents, so it is harmless whatever the heap does meanwhile.
//
// Threads: any may call on_eden_use(); expect() needs a stopped world.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/service_thread.h"
#include "support/futex_lock.h"

namespace cortado {

class PreToucher {
 public:
  PreToucher(Generations& generations, const MarkBitmap& bitmap);

  // The next young collection may copy so many bytes.
  void expect(size_t survivors);
  // Starts the work once eden is so full that a collection is likely to come.
  void on_eden_use() {
    if (generations_.eden().used() >= trigger_.load(std::memory_order_relaxed)) start();
  }

 private:
  void start();
  void touch_planned();

  Generations& generations_;
  const MarkBitmap& bitmap_;
  size_t expected_ = 0;
  std::atomic<size_t> trigger_{SIZE_MAX};

  FutexLock lock_;
  std::vector<std::span<std::byte>> planned_;  // The most urgent is last.
  ServiceThread thread_{"GC pre-touch", [this] { touch_planned(); }};
};

}  // namespace cortado
