// A native thread of the collector's own, which runs no Java code and takes no part in safepoints.
#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <functional>

namespace cortado {

// Set during boot by the profiler, and called on each such thread as it starts.
inline void (*on_service_thread_start)() = nullptr;

class ServiceThread {
 public:
  ServiceThread(const char* name, std::function<void()> chore) : name_(name), chore_(std::move(chore)) {}
  ~ServiceThread();
  ServiceThread(const ServiceThread&) = delete;
  ServiceThread& operator=(const ServiceThread&) = delete;

  // Has the chore run soon, once for any number of calls. The first call starts the thread. If the
  // system has none to give, the chore is never run, so nothing may depend on it. Thread-safe.
  void wake();

 private:
  void serve();

  const char* name_;
  std::function<void()> chore_;
  std::atomic<uint32_t> wakes_{0};
  std::atomic<bool> was_woken_{false};
  std::atomic<bool> is_stopping_{false};
  bool is_started_ = false;
  pthread_t thread_{};
};

}  // namespace cortado
