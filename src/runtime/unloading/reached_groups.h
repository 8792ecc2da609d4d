// The groups of classes that a full collection has reached, but whose roots it has not visited yet.
#pragma once

#include <vector>

#include "object/class_group.h"
#include "support/futex_lock.h"

namespace cortado {

class ReachedGroups {
 public:
  // Thread-safe.
  void reach(ClassGroup& group) {
    if (group.is_reached.load(std::memory_order_relaxed) || group.is_reached.exchange(true)) return;
    const FutexLock::Guard guard(lock_);
    unvisited_.push_back(&group);
  }

  // Null if there is none.
  ClassGroup* take() {
    if (unvisited_.empty()) return nullptr;
    ClassGroup* group = unvisited_.back();
    unvisited_.pop_back();
    return group;
  }

 private:
  FutexLock lock_;
  std::vector<ClassGroup*> unvisited_;
};

}  // namespace cortado
