// Stopping the world.
//
// The requester raises every other thread's poll_limit and waits until each is safe. Threads lower
// their own limits again, so resuming the world is one store however many threads there are.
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
};

// Thread.suspend and Thread.resume. A suspended thread stays at its next poll.
void suspend_thread(const StoppedWorld& world, Thread& target);
void resume_thread(Thread& target);

}  // namespace cortado
