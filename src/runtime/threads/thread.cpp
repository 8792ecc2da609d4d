#include "runtime/threads/thread.h"

#include <span>

#include "runtime/execution/stack_walk.h"
#include "runtime/throwables.h"

namespace cortado {

Result<void> Thread::check_stack() {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit)
    return raise_stack_overflow(*this);
  return {};
}

void Thread::visit_roots(RootVisitor& visitor) {
  visitor.visit(&pending_exception);
  visitor.visit(&java_thread);
  for (HeapRef& cell : std::span(handle_base, handle_top)) visitor.visit(&cell);
  for (LockStack::Entry& entry : std::span(locks.entries, locks.size)) visitor.visit(&entry.object);
  visit_frame_roots(*this, visitor);
}

}  // namespace cortado
