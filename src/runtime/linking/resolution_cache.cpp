#include "runtime/linking/resolution_cache.h"

#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownField<Object> detail_message{known::throwable, "detailMessage"};
constinit KnownField<Object> cause{known::throwable, "cause"};

}  // namespace

Outcome Outcome::failure(Thread& thread, ClassGroup& group) {
  if (!is_instance_of(decode(thread.pending_exception), Throwable::kLinkageError)) return Outcome();
  return Outcome(low_address(group.new_root(thread.take_exception())) | kFailed);
}

Thrown Outcome::rethrow(Thread& thread) const { return thread.rethrow(error().get()); }

// A fresh error has the stack trace of this attempt.
Thrown Outcome::raise_again(Thread& thread) const {
  const Handle<Object> first = error();
  Class& cls = *first->cls();
  Method* constructor = cls.linkage->methods.find(sym::init, Symbol::intern("(Ljava/lang/String;)V"));
  if (constructor == nullptr) return rethrow(thread);

  HandleScope scope(thread);
  const Handle<Object> again = scope.root(TRY(new_instance(thread, cls)));
  TRY(call_java(thread, *constructor, {again, scope.root(detail_message.get(first.get()))}));
  // A throwable without a cause has itself there.
  const Ref<Object> first_cause = cause.get(first.get());
  if (first_cause != first.get()) cause.set(again.get(), first_cause);
  return thread.rethrow(again.get());
}

}  // namespace cortado
