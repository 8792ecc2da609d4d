// Finds a class that is its own supertype (JVMS 5.3.5), even if several threads each define a part of
// the cycle. Each would otherwise wait for ever for the loader's lock on the next one's name.
#pragma once

#include <pthread.h>

#include "object/loader_data.h"
#include "support/symbol.h"

namespace cortado {

// While it lives, says that the definition of `subtype` waits for `loader` to load `supertype`.
class AwaitedSupertype {
 public:
  AwaitedSupertype(const LoaderData& loader, Symbol subtype, Symbol supertype);
  ~AwaitedSupertype();
  AwaitedSupertype(const AwaitedSupertype&) = delete;
  AwaitedSupertype& operator=(const AwaitedSupertype&) = delete;

  // Whether the supertype waits in turn, directly or not, for the subtype, or this thread has come
  // round to the same wait by way of other loaders.
  bool closes_cycle() const { return closes_cycle_; }

 private:
  bool leads_to_subtype(Symbol name) const;
  bool repeats_own_wait() const;

  const LoaderData& loader_;
  Symbol subtype_;
  Symbol supertype_;
  pthread_t waiter_ = pthread_self();
  AwaitedSupertype* next_ = nullptr;
  bool closes_cycle_ = false;
};

}  // namespace cortado
