// The local references of one native method, or of one PushLocalFrame: a piece of the handle stack.
//
// Invariant: while native code runs, a cell of its frame is null only if its reference was deleted.
// So C++ that calls native code opens a frame after it has made its own handles.
#pragma once

#include <jni.h>

#include <cstdint>

#include "runtime/threads/thread.h"
#include "support/check.h"
#include "support/fatal_errors.h"

namespace cortado {

// Everything here needs the thread to be running.
class LocalFrame {
 public:
  explicit LocalFrame(Thread& thread) : thread_(thread), outer_(innermost(thread)), base_(thread.handle_top) {
    thread.jni_state = this;
  }
  // Also ends the frames that native code has pushed and not popped.
  ~LocalFrame() {
    if (innermost(thread_) != this) end_pushed_frames();
    thread_.handle_top = base_;
    thread_.jni_state = outer_;
  }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;

  // For frames that no C++ scope delimits. pop() returns false if the innermost is not one of those.
  static void push(Thread& thread);
  static bool pop(Thread& thread);

  static bool has_room(const Thread& thread, int32_t references) {
    return thread.handle_limit - thread.handle_top - kReservedCells >= references;
  }
  static void require_room(const Thread& thread, int32_t references) {
    if (!has_room(thread, references)) give_up("native code holds too many JNI local references");
  }
  static void remove(Thread& thread, jobject reference);

 private:
  friend jobject new_local_reference(Thread& thread, Ref<Object> object);

  // Cells that local references leave free, because the VM makes its own handles unchecked.
  static constexpr ptrdiff_t kReservedCells = 1024;

  static LocalFrame* innermost(Thread& thread) { return static_cast<LocalFrame*>(thread.jni_state); }
  HeapRef* take_hole();
  [[gnu::cold]] void end_pushed_frames();

  Thread& thread_;
  LocalFrame* outer_;
  HeapRef* base_;
  HeapRef* lowest_hole_ = nullptr;  // No deleted reference lies below it.
  uint32_t holes_ = 0;
  bool is_pushed_ = false;
};

}  // namespace cortado
