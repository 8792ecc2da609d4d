#include "jni/local_frame.h"

#include "jni/references.h"

namespace cortado {

void LocalFrame::end_pushed_frames() {
  while (innermost(thread_) != this) CHECK(pop(thread_));
}

void LocalFrame::push(Thread& thread) { (new LocalFrame(thread))->is_pushed_ = true; }

bool LocalFrame::pop(Thread& thread) {
  const LocalFrame* frame = innermost(thread);
  if (frame == nullptr || !frame->is_pushed_) return false;
  delete frame;
  return true;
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
  LocalFrame::require_room(thread, 1);
  return jobject_of(thread.root(object));
}

}  // namespace cortado
