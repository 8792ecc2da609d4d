// What a throwable remembers of the stack: a long[] in Throwable.backtrace, one element per frame.
// Names and line numbers are looked up only if someone asks for the stack trace.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "classfile/types.h"
#include "object/method_area.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;
struct Method;

inline constexpr size_t kMaxBacktraceDepth = 1024;

struct TraceFrame {
  Method& method() const { return *from_low_address<Method>(method_address); }

  uint32_t method_address;
  Bci bci;
  bool follows_hidden_frame;
};
static_assert(sizeof(TraceFrame) == sizeof(int64_t));

// Records the thread's innermost visible frames, and returns those that it wrote. Leaves out the frames
// that are constructing a `throwable_class`, if there is one. Never collects.
std::span<TraceFrame> record_frames(Thread& thread, std::span<TraceFrame> room, const Class* throwable_class);

// For the frames of another thread, which may leave them. The handles belong to the caller's scope.
void keep_classes_loaded(Thread& thread, std::span<const TraceFrame> frames);

Result<void> fill_in_stack_trace(Thread& thread, Handle<Object> throwable);
// For a full heap: fills as much of `storage` as the stack needs.
void fill_in_stack_trace(Thread& thread, Ref<Object> throwable, Ref<LongArray> storage);

// Points into the heap, so it is valid only until the next collection.
std::span<const TraceFrame> backtrace_of(Ref<Object> throwable);
// Where the throwable was made; nothing if it has no trace or that frame is hidden.
std::optional<TraceFrame> origin_of(Ref<Object> throwable);

}  // namespace cortado
