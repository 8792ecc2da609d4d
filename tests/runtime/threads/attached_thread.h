// A second thread for a test of the VM's own interfaces.
#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <utility>

#include "runtime/threads/attachment.h"
#include "runtime/threads/thread.h"

namespace cortado {

// Runs `body` attached and running, but without a java.lang.Thread. Joins when it goes out of scope.
class AttachedThread {
 public:
  explicit AttachedThread(std::function<void(Thread&)> body)
      : native_([body = std::move(body)] {
          Thread& thread = *attach_current_thread();
          body(thread);
          detach_current_thread(thread);
        }) {}
  ~AttachedThread() {
    const SafeScope safe(*Thread::current());
    native_.join();
  }
  AttachedThread(const AttachedThread&) = delete;
  AttachedThread& operator=(const AttachedThread&) = delete;

 private:
  std::thread native_;
};

inline void await(Thread& thread, const std::function<bool()>& condition) {
  while (!condition()) {
    const SafeScope safe(thread);
    std::this_thread::yield();
  }
}

}  // namespace cortado
