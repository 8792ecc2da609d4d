#include "gc/service_thread.h"

#include "support/activity.h"
#include "support/os.h"

namespace cortado {

ServiceThread::~ServiceThread() {
  if (!is_started_) return;
  is_stopping_ = true;
  wake();
  pthread_join(thread_, nullptr);
}

void ServiceThread::wake() {
  ++wakes_;
  if (was_woken_.exchange(true)) return futex_wake(wakes_);
  const auto start = [](void* self) -> void* {
    static_cast<ServiceThread*>(self)->serve();
    return nullptr;
  };
  is_started_ = pthread_create(&thread_, nullptr, start, this) == 0;
}

void ServiceThread::serve() {
  pthread_setname_np(pthread_self(), name_);
  const ActivityScope collecting(Activity::kCollector);
  if (on_service_thread_start != nullptr) on_service_thread_start();
  for (uint32_t served = wakes_; !is_stopping_; served = wakes_) {
    chore_();
    while (wakes_ == served) futex_wait(wakes_, served);
  }
}

}  // namespace cortado
