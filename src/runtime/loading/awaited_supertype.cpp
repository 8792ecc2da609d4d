#include "runtime/loading/awaited_supertype.h"

#include "support/futex_lock.h"

namespace cortado {
namespace {

constinit FutexLock waits_lock;
// A wait that would close a cycle stays out of this list, so following it always ends.
constinit AwaitedSupertype* waits = nullptr;

}  // namespace

AwaitedSupertype::AwaitedSupertype(const LoaderData& loader, Symbol subtype, Symbol supertype)
    : loader_(loader), subtype_(subtype), supertype_(supertype) {
  const FutexLock::Guard guard(waits_lock);
  closes_cycle_ = leads_to_subtype(supertype) || repeats_own_wait();
  if (closes_cycle_) return;
  next_ = waits;
  waits = this;
}

AwaitedSupertype::~AwaitedSupertype() {
  if (closes_cycle_) return;
  const FutexLock::Guard guard(waits_lock);
  AwaitedSupertype** link = &waits;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
}

bool AwaitedSupertype::leads_to_subtype(Symbol name) const {
  if (name == subtype_) return true;
  for (const AwaitedSupertype* wait = waits; wait != nullptr; wait = wait->next_) {
    if (&wait->loader_ == &loader_ && wait->subtype_ == name && leads_to_subtype(wait->supertype_))
      return true;
  }
  return false;
}

bool AwaitedSupertype::repeats_own_wait() const {
  for (const AwaitedSupertype* wait = waits; wait != nullptr; wait = wait->next_) {
    if (wait->waiter_ == waiter_ && &wait->loader_ == &loader_ && wait->subtype_ == subtype_) return true;
  }
  return false;
}

}  // namespace cortado
