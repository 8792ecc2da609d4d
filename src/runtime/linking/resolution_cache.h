// Remembers how each pool entry and each dynamic call site was resolved (JVMS 5.4.3).
//
// An outcome is one 32-bit word: zero, the low address of the result, or the address of the root
// that holds a LinkageError, with its lowest bit set.
//
// Threads: racing threads each resolve by themselves, and all take the outcome that was published first.
#pragma once

#include <atomic>
#include <cstdint>

#include "object/class.h"
#include "object/loader_data.h"
#include "object/method_area.h"
#include "runtime/loading/class_linkage.h"
#include "support/result.h"

namespace cortado {

class Outcome {
 public:
  explicit Outcome(uint32_t word = 0) : word_(word) {}
  static Outcome success(const void* result) { return Outcome(low_address(result)); }
  // Takes a pending LinkageError. Any other throwable says nothing of later attempts, so it stays
  // pending and the outcome is unknown.
  static Outcome failure(Thread& thread, ClassGroup& group);

  uint32_t word() const { return word_; }
  bool is_known() const { return word_ != 0; }
  // Null unless it is a success.
  template <typename T>
  T* result() const {
    return (word_ & kFailed) == 0 ? from_low_address<T>(word_) : nullptr;
  }
  // For a failure: throws the error itself the first time, and a fresh one like it after that.
  Thrown rethrow(Thread& thread) const;
  Thrown raise_again(Thread& thread) const;

 private:
  static constexpr uint32_t kFailed = 1;

  Handle<Object> error() const { return Handle<Object>(from_low_address<HeapRef>(word_ & ~kFailed)); }

  uint32_t word_;
};

class PoolSlot {
 public:
  PoolSlot(const Class& owner, CpIndex index) : word_(owner.linkage->resolved_entries[raw(index)]) {}

  Outcome outcome() const { return Outcome(word_.load(std::memory_order_acquire)); }
  // Returns the outcome that holds from now on.
  Outcome publish(Outcome outcome) const {
    uint32_t earlier = 0;
    return word_.compare_exchange_strong(earlier, outcome.word()) ? outcome : Outcome(earlier);
  }

 private:
  std::atomic<uint32_t>& word_;
};

// For the CallTarget of a call that java.lang.invoke links.
class CallSiteSlot {
 public:
  // An invokedynamic instruction.
  CallSiteSlot(const Method& caller, Bci bci)
      : owner_(*caller.holder), key_((&caller - owner_.methods.data() + 1) << 16 | raw(bci)) {}
  // All calls of one signature-polymorphic method reference.
  CallSiteSlot(const Class& owner, CpIndex index) : owner_(owner), key_(raw(index)) {}

  Outcome outcome() const {
    return Outcome(owner_.linkage->call_sites.load(std::memory_order_acquire)->find(key_).value_or(0));
  }
  Outcome publish(Outcome made) const {
    LookupCache::insert(owner_.linkage->call_sites, owner_.group->arena(), key_, made.word());
    return outcome();
  }

 private:
  const Class& owner_;
  uint32_t key_;
};

// `resolve` returns a Result<T*> and runs only while `slot` has no outcome.
template <typename T, typename Slot, typename Resolver>
Result<T*> resolve_once(Thread& thread, const Class& owner, Slot slot, Resolver resolve) {
  Outcome outcome = slot.outcome();
  if (!outcome.is_known()) {
    const Result<T*> resolved = resolve();
    const Outcome ours =
        resolved.ok() ? Outcome::success(resolved.value()) : Outcome::failure(thread, *owner.group);
    if (!ours.is_known()) return Thrown{};
    outcome = slot.publish(ours);
    if (!resolved.ok() && outcome.word() == ours.word()) return outcome.rethrow(thread);
  }
  if (T* result = outcome.result<T>()) return result;
  return outcome.raise_again(thread);
}

}  // namespace cortado
