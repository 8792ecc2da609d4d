// What a tracing worker has yet to do, and how idle workers get some of it.
//
// A worklist is private, so pushing and popping need no synchronisation. A thief announces itself at
// the exchange, and the next busy worker to look hands over part of its oldest work.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "gc/worker_pool.h"
#include "object/layout.h"
#include "support/bits.h"
#include "support/futex_lock.h"

namespace cortado {

// Part of a large object, which is handled a piece at a time so that workers can share it.
struct Stretch {
  // Removes and returns the first `bytes`, or all if there are fewer.
  Stretch take(size_t bytes) {
    Stretch first = *this;
    first.size = std::min(bytes, size);
    start += first.size;
    size -= first.size;
    if (source != nullptr) source += first.size;
    return first;
  }

  std::byte* start = nullptr;
  size_t size = 0;
  const std::byte* source = nullptr;  // Where the contents are, if they have yet to be copied.
  bool holds_refs = true;
};

inline Stretch stretch_of(std::span<HeapRef> slots) {
  return {reinterpret_cast<std::byte*>(slots.data()), slots.size_bytes()};
}
inline std::span<HeapRef> slots_in(const Stretch& stretch) {
  return {reinterpret_cast<HeapRef*>(stretch.start), stretch.size / sizeof(HeapRef)};
}

template <typename Item>
class Worklist {
 public:
  struct Loot {
    std::vector<Item> items;
    Stretch stretch;
  };

  bool has_items() const { return top_ != bottom_; }
  size_t item_count() const { return top_ - bottom_; }
  [[gnu::always_inline]] void push(Item item) {
    if (top_ == limit_) [[unlikely]]
      grow();
    *top_++ = item;
  }
  Item pop() { return *--top_; }
  void reverse_newest(size_t count) { std::reverse(top_ - count, top_); }

  bool has_stretches() const { return !stretches_.empty(); }
  void push_stretch(const Stretch& stretch) {
    if (stretch.size != 0) stretches_.push_back(stretch);
  }
  Stretch pop_stretch() {
    const Stretch stretch = stretches_.back();
    stretches_.pop_back();
    return stretch;
  }

  // Something is always kept.
  bool can_spare() const {
    return item_count() + stretches_.size() >= 2 || (has_stretches() && stretches_[0].size >= kSmallestSplit);
  }
  Loot spare() { return has_stretches() ? Loot{{}, spare_stretch()} : Loot{spare_items(), {}}; }
  void add(const Loot& loot) {
    for (const Item item : loot.items) push(item);
    push_stretch(loot.stretch);
  }

 private:
  static constexpr size_t kFirstCapacity = 512;
  static constexpr size_t kMostSpared = 256;
  static constexpr size_t kSmallestSplit = 1 * KiB;

  [[gnu::noinline]] void grow() {
    std::vector<Item> larger(std::max(2 * item_count(), kFirstCapacity));
    top_ = std::copy(bottom_, top_, larger.data());
    storage_ = std::move(larger);
    bottom_ = storage_.data();
    limit_ = bottom_ + storage_.size();
  }

  // Every other one: in a tree, the older half of the stack would be nearly all of the work.
  std::vector<Item> spare_items() {
    std::vector<Item> items(std::min(item_count() / 2, kMostSpared));
    for (size_t i = items.size(); i-- > 0;) {
      items[i] = bottom_[2 * i];
      bottom_[items.size() + i] = bottom_[2 * i + 1];
    }
    bottom_ += items.size();
    return items;
  }

  Stretch spare_stretch() {
    Stretch& oldest = stretches_.front();
    if (oldest.size >= kSmallestSplit) return oldest.take(align_down(oldest.size / 2, kSmallestSplit / 2));
    std::swap(oldest, stretches_.back());
    return pop_stretch();
  }

  Item* top_ = nullptr;
  Item* bottom_ = nullptr;
  Item* limit_ = nullptr;
  std::vector<Item> storage_;
  std::vector<Stretch> stretches_;
};

template <typename Item>
class alignas(kCacheLineSize) WorkExchange {
 public:
  // Runs `drain(worker)`, which returns that worker's emptied list, until no worker has anything left.
  void run(WorkerPool& pool, FunctionRef<Worklist<Item>&(uint32_t worker)> drain) {
    busy_ = 1;
    pool.run([&](uint32_t worker) {
      if (worker != 0) ++busy_;
      while (steal_into(drain(worker))) {
      }
    });
  }

  // Busy workers call this every few microseconds.
  void feed_thieves(Worklist<Item>& list) {
    if (thieves_.load(std::memory_order_relaxed) <= offers_.load(std::memory_order_relaxed)) return;
    if (!list.can_spare()) return;
    typename Worklist<Item>::Loot loot = list.spare();
    const FutexLock::Guard guard(lock_);
    offered_.push_back(std::move(loot));
    ++busy_;
    ++offers_;
  }

 private:
  bool steal_into(Worklist<Item>& list) {
    ++thieves_;
    --busy_;
    bool has_stolen = false;
    for (Backoff backoff; busy_ != 0; backoff.wait()) {
      has_stolen = offers_ != 0 && try_taking_offer(list);
      if (has_stolen) break;
    }
    --thieves_;
    return has_stolen;
  }

  bool try_taking_offer(Worklist<Item>& list) {
    if (!lock_.try_lock()) return false;
    const bool has_offer = !offered_.empty();
    if (has_offer) {
      list.add(offered_.back());
      offered_.pop_back();
      --offers_;
    }
    lock_.unlock();
    return has_offer;
  }

  std::atomic<uint32_t> busy_{0};  // Workers with work, and offers. At zero, the trace is complete.
  std::atomic<uint32_t> thieves_{0};
  std::atomic<uint32_t> offers_{0};
  FutexLock lock_;
  std::vector<typename Worklist<Item>::Loot> offered_;
};

}  // namespace cortado
