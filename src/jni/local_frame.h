// The local references of one native method, or of one PushLocalFrame: a piece of the handle stack.
//
// Invariant: while native code runs, a cell of its frame is null only if its reference was deleted.
// So C++ that calls native code opens a frame after it has made its own handles.
#pragma once

#include <jni.h>

#include <cstdint>

#include "runtime/threads/thread.h"

namespace cortado {

// Everything here needs the thread to be running.
class LocalFrame {
 public:
  explicit LocalFrame(Thread& thread);
  // Also ends the frames that native code has pushed and not popped.
  ~LocalFrame();
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;

  // For frames that no C++ scope delimits. pop() returns false if the innermost is not one of those.
  static void push(Thread& thread);
  static bool pop(Thread& thread);

  static bool has_room(const Thread& thread, int32_t references);
  static void remove(Thread& thread, jobject reference);

 private:
  friend jobject new_local_reference(Thread& thread, Ref<Object> object);

  static LocalFrame* innermost(Thread& thread) { return static_cast<LocalFrame*>(thread.jni_state); }
  HeapRef* take_hole();

  Thread& thread_;
  LocalFrame* outer_;
  HeapRef* base_;
  HeapRef* lowest_hole_ = nullptr;  // No deleted reference lies below it.
  uint32_t holes_ = 0;
  bool is_pushed_ = false;
};

}  // namespace cortado
