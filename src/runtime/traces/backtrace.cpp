#include "runtime/traces/backtrace.h"

#include <algorithm>
#include <unordered_set>

#include "object/class_group.h"
#include "runtime/execution/stack_walk.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/threads/thread.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownField<LongArray> backtrace_field{known::throwable, "backtrace"};
constinit KnownField<int32_t> depth_field{known::throwable, "depth"};

std::span<TraceFrame> frames_in(Ref<LongArray> storage) {
  const std::span<int64_t> words = storage->elements();
  return {reinterpret_cast<TraceFrame*>(words.data()), words.size()};
}

void set_backtrace(Ref<Object> throwable, Ref<LongArray> storage, size_t depth) {
  backtrace_field.set(throwable, storage);
  depth_field.set(throwable, static_cast<int32_t>(depth));
}

bool is_making(const Method& method, const Class& throwable_class) {
  return (method.name == sym::init || method.name == sym::fillInStackTrace) &&
         throwable_class.is_subtype_of(*method.holder);
}

}  // namespace

std::span<TraceFrame> record_frames(Thread& thread, std::span<TraceFrame> room,
                                    const Class* throwable_class) {
  size_t depth = 0;
  bool follows_hidden_frame = false;
  for_each_java_frame(thread, [&](const JavaFrame& frame) {
    if (throwable_class != nullptr && is_making(*frame.method, *throwable_class)) return true;
    throwable_class = nullptr;
    if (!frame.method->is_hidden)
      room[depth++] = {low_address(frame.method), frame.bci, follows_hidden_frame};
    follows_hidden_frame = frame.method->is_hidden;
    return depth < room.size();
  });
  return room.first(depth);
}

void keep_classes_loaded(Thread& thread, std::span<const TraceFrame> frames) {
  std::unordered_set<const ClassGroup*> kept;
  for (const TraceFrame& frame : frames) {
    const Class& holder = *frame.method().holder;
    if (holder.group->is_unloadable() && kept.insert(holder.group).second) thread.root(holder.mirror());
  }
}

Result<void> fill_in_stack_trace(Thread& thread, Handle<Object> throwable) {
  TraceFrame room[kMaxBacktraceDepth];
  const std::span<TraceFrame> frames = record_frames(thread, room, throwable->cls());
  const auto depth = static_cast<int32_t>(frames.size());
  const Ref<LongArray> storage = TRY(new_primitive_array(thread, BasicType::kLong, depth)).as<LongArray>();
  std::ranges::copy(frames, frames_in(storage).begin());
  set_backtrace(throwable.get(), storage, depth);
  return {};
}

void fill_in_stack_trace(Thread& thread, Ref<Object> throwable, Ref<LongArray> storage) {
  set_backtrace(throwable, storage, record_frames(thread, frames_in(storage), nullptr).size());
}

std::span<const TraceFrame> backtrace_of(Ref<Object> throwable) {
  const Ref<LongArray> storage = backtrace_field.get(throwable);
  if (!storage) return {};
  const std::span<TraceFrame> frames = frames_in(storage);
  return frames.first(std::min<size_t>(frames.size(), depth_field.get(throwable)));
}

std::optional<TraceFrame> origin_of(Ref<Object> throwable) {
  const std::span<const TraceFrame> frames = backtrace_of(throwable);
  if (frames.empty() || frames[0].follows_hidden_frame) return std::nullopt;
  return frames[0];
}

}  // namespace cortado
