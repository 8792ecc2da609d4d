// Soft, weak, final and phantom references, and the VM's weak roots.
//
// While tracing, a collector offers each Reference it meets to discover() instead of following the
// referent. When all that is strongly reachable has been traced, process() settles them, from the
// strongest kind to the weakest, and chains those to be enqueued onto the pending list.
//
// Threads: the pending list may be read and taken by any thread; the rest needs a stopped world.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "gc/gc_client.h"
#include "object/class.h"
#include "support/futex_lock.h"

namespace cortado {

class ReferenceProcessor {
 public:
  void enable(Class& reference, Class& soft_reference);

  // Opens a collection. A soft referent is kept if it was used within the given time; never if
  // that is negative.
  void begin(int64_t soft_lifetime_millis);
  // False if the referent, which is not null, must be traced like any other field. Workers may
  // call it at once.
  bool discover(Object* reference, const Class& cls);
  void process(Tracer& tracer, GcClient& client, Collection collection);
  // Once objects have their final addresses. SoftReference.get() copies this clock.
  void set_soft_clock(int64_t millis);

  HeapRef* referent_slot(Object* reference, const Class& cls) {
    if (referent_ == ByteOffset{}) [[unlikely]]
      find_referent(cls);
    return reference->address_of<HeapRef>(referent_);
  }

  // The head of the pending list, which is a root.
  HeapRef* pending_root() { return &pending_; }
  bool has_pending();
  Object* take_pending();

 private:
  void find_referent(const Class& cls);
  std::vector<Object*>& discovered(Shape shape);
  void clear_unreached(Shape shape, Tracer& tracer);
  void revive_for_finalization(Tracer& tracer);
  void add_pending(Object* reference);

  Class* soft_reference_ = nullptr;  // Null until enabled.
  ByteOffset referent_{};
  ByteOffset next_{};
  ByteOffset pending_link_{};
  ByteOffset timestamp_{};
  ByteOffset clock_{};

  bool is_discovering_ = false;
  int64_t soft_clock_ = 0;
  int64_t soft_lifetime_millis_ = 0;
  FutexLock discovery_lock_;
  std::array<std::vector<Object*>, 4> discovered_;
  HeapRef pending_ = HeapRef::kNull;
};

}  // namespace cortado
