// Stopping the world.
#pragma once

#include "support/function_ref.h"

namespace cortado {

class Thread;

// While it exists, every other thread is safe and the set of threads does not change. Its
// constructor may first wait out other threads' safepoints, so it may collect.
class StoppedWorld {
 public:
  explicit StoppedWorld(Thread& requester);
  ~StoppedWorld();
  StoppedWorld(const StoppedWorld&) = delete;
  StoppedWorld& operator=(const StoppedWorld&) = delete;

  // The requester included.
  void for_each_thread(FunctionRef<void(Thread&)> action) const;

 private:
  Thread& requester_;
};

}  // namespace cortado
