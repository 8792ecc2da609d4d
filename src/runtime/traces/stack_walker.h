// The VM's half of java.lang.StackWalker, which asks for frames in batches.
#pragma once

#include <cstdint>

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

struct FrameBatch {
  int64_t mode;  // The bits of StackStreamFactory.
  int32_t size;
  int32_t start;               // Where the first frame goes.
  Handle<ObjectArray> frames;  // StackFrameInfo objects to fill in, or room for classes.
};

// Fills the first batch and returns what the walker's doStackWalk makes of it.
Result<Ref<Object>> call_stack_walk(Thread& thread, Handle<Object> walker, int32_t skipped, FrameBatch batch);
// Only while the call that gave out `anchor` lasts. Returns the index after the last frame.
Result<int32_t> continue_stack_walk(Thread& thread, int64_t anchor, FrameBatch batch);

// Fills a StackTraceElement from a StackFrameInfo.
Result<void> describe_walked_frame(Thread& thread, Handle<Object> element, Handle<Object> frame_info);

}  // namespace cortado
