#include "jni/local_frame.h"

#include "jni/references.h"

namespace cortado {
namespace {

// Cells that local references leave free, because the VM makes its own handles unchecked.
constexpr ptrdiff_t kReservedCells = 1024;

}  // namespace

LocalFrame::LocalFrame(Thread& thread)
    : thread_(thread), outer_(innermost(thread)), base_(thread.handle_top) {
  thread.jni_state = this;
}

LocalFrame::~LocalFrame() {
  while (innermost(thread_) != this) CHECK(pop(thread_));
  thread_.handle_top = base_;
  thread_.jni_state = outer_;
}

void LocalFrame::push(Thread& thread) { (new LocalFrame(thread))->is_pushed_ = true; }

bool LocalFrame::pop(Thread& thread) {
  const LocalFrame* frame = innermost(thread);
  if (frame == nullptr || !frame->is_pushed_) return false;
  delete frame;
  return true;
}

bool LocalFrame::has_room(const Thread& thread, int32_t references) {
  return thread.handle_limit - thread.handle_top - kReservedCells >= references;
}

void LocalFrame::remove(Thread& thread, jobject reference) {
  HeapRef* cell = handle_of(reference).cell();
  if (cell < thread.handle_base || cell >= thread.handle_top || *cell == HeapRef::kNull) return;
  *cell = HeapRef::kNull;
  LocalFrame* frame = innermost(thread);
  if (frame == nullptr || cell < frame->base_) return;
  if (cell + 1 == thread.handle_top) {
    --thread.handle_top;
  } else if (frame->holes_++ == 0 || cell < frame->lowest_hole_) {
    frame->lowest_hole_ = cell;
  }
}

HeapRef* LocalFrame::take_hole() {
  --holes_;
  while (*lowest_hole_ != HeapRef::kNull) ++lowest_hole_;
  DCHECK(lowest_hole_ < thread_.handle_top);
  return lowest_hole_++;
}

jobject new_local_reference(Thread& thread, Ref<Object> object) {
  if (!object) return nullptr;
  if (LocalFrame* frame = LocalFrame::innermost(thread); frame != nullptr && frame->holes_ != 0) {
    HeapRef* cell = frame->take_hole();
    *cell = object.compressed();
    return jobject_of(Handle<Object>(cell));
  }
  if (!LocalFrame::has_room(thread, 1)) fatal("native code holds too many JNI local references");
  return jobject_of(thread.root(object));
}

}  // namespace cortado
