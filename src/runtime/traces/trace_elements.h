// java.lang.StackTraceElement, from recorded frames.
#pragma once

#include <span>

#include "runtime/traces/backtrace.h"

namespace cortado {

Result<void> describe_frame(Thread& thread, Handle<Object> element, Method& method, Bci bci);
// `elements` has one blank element for each frame of the throwable.
Result<void> describe_backtrace(Thread& thread, Handle<ObjectArray> elements, Handle<Object> throwable);

// The frames lie outside the heap.
Result<Ref<ObjectArray>> new_stack_trace(Thread& thread, std::span<const TraceFrame> frames);
// A StackTraceElement[][] with the stacks of these threads at one instant; null for those not alive.
Result<Ref<ObjectArray>> dump_stacks(Thread& thread, Handle<ObjectArray> java_threads);

}  // namespace cortado
