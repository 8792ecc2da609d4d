// Takes the page faults of a collection before it starts, on a thread of its own.
//
// While eden fills, the memory that the next young collection is expected to copy into is made
// resident. That changes no contents, so it is harmless whatever the heap does meanwhile.
//
// Threads: any may call on_eden_use(); the rest needs a stopped world.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "gc/compactor.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/service_thread.h"
#include "support/futex_lock.h"

namespace cortado {

class PreToucher {
 public:
  PreToucher(Generations& generations, const MarkBitmap& bitmap, const Compactor& compactor,
             WorkerPool& workers);

  // Frees the thread's processor for a pause.
  void cancel();
  // The next young collection may copy so many bytes.
  void expect(size_t survivors);
  // Starts the work once eden is so full that a collection is likely to come, and helps if it is late.
  void on_eden_use() {
    if (generations_.eden().used() >= trigger_.load(std::memory_order_relaxed)) keep_pace();
  }

 private:
  void keep_pace();
  void plan();
  void add(std::span<std::byte> range);
  void add_full_collection_tables(std::span<std::byte> range);
  bool touch_piece();

  Generations& generations_;
  const MarkBitmap& bitmap_;
  const Compactor& compactor_;
  WorkerPool& workers_;
  std::atomic<size_t> trigger_{SIZE_MAX};  // Below this use of eden, there is nothing to do.

  FutexLock lock_;
  size_t expected_ = 0;
  bool is_planned_ = false;
  size_t young_with_tables_ = 0;
  size_t backlog_ = 0;
  std::vector<std::span<std::byte>> planned_;  // The most urgent is last.
  ServiceThread thread_{"GC pre-touch", [this] {
                          while (touch_piece()) {
                          }
                        }};
};

}  // namespace cortado
