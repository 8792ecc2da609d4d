#include "runtime/threads/thread.h"

#include <span>

#include "runtime/execution/stack_walk.h"
#include "runtime/throwables.h"

namespace cortado {

Thrown Thread::overflow_stack() { return raise_stack_overflow(*this); }

void Thread::visit_roots(RootVisitor& visitor) {
  visitor.visit(&pending_exception);
  visitor.visit(&java_thread);
  for (HeapRef& cell : std::span(handle_base, handle_top)) visitor.visit(&cell);
  for (LockStack::Entry& entry : std::span(locks.entries, locks.size)) visitor.visit(&entry.object);
  visit_frame_roots(*this, visitor);
}

}  // namespace cortado
