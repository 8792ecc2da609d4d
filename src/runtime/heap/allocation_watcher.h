// Lets a probe see the allocations that C++ makes, which include all that miss the thread's buffer.
#pragma once

#include <cstddef>

namespace cortado {

class Class;
class Thread;

// Neither call may reach a safepoint.
class AllocationWatcher {
 public:
  virtual void before_allocating(Thread& thread) = 0;
  // Does not come if the allocation fails. It may lower the buffer's end until before_allocating().
  virtual void on_allocated(Thread& thread, const Class& cls, size_t size) = 0;

 protected:
  ~AllocationWatcher() = default;
};

// Set during boot.
inline constinit AllocationWatcher* allocation_watcher = nullptr;

}  // namespace cortado
