#include "runtime/traces/stack_walker.h"

#include <cstdint>
#include <vector>

#include "runtime/execution/stack_walk.h"
#include "runtime/invoke/member_names.h"
#include "runtime/known.h"
#include "runtime/loading/names.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "runtime/traces/trace_elements.h"

namespace cortado {
namespace {

constexpr int64_t kClassesOnly = 0x2;
constexpr int64_t kFindsCaller = 0x4;
constexpr int64_t kShowsHiddenFrames = 0x20;

constinit KnownClass public_walker{"java/lang/StackWalker"};
constinit KnownClass abstract_walker{"java/lang/StackStreamFactory$AbstractStackWalker"};
constinit KnownMethod do_stack_walk{abstract_walker, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
constinit KnownClass frame_info_class{"java/lang/StackFrameInfo"};
constinit KnownField<Object> member_name_field{frame_info_class, "memberName"};
constinit KnownField<int32_t> bci_field{frame_info_class, "bci"};

bool belongs_to_walker(const Class& cls) {
  return &cls == public_walker.if_loaded() || cls.is_subtype_of(*abstract_walker.if_loaded());
}

// A walk in progress. Most end within their first batch, so the rest of the stack is read only on demand.
class Walk {
 public:
  Walk(int64_t mode, int32_t skipped) : mode_(mode), next_(skipped), outer_(innermost) { innermost = this; }
  ~Walk() { innermost = outer_; }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;

  int64_t anchor() const { return reinterpret_cast<intptr_t>(this); }
  static Walk* find(int64_t anchor) {
    Walk* walk = innermost;
    while (walk != nullptr && walk->anchor() != anchor) walk = walk->outer_;
    return walk;
  }

  Result<int32_t> fill(Thread& thread, const FrameBatch& batch) {
    if (batch.start < 0 || batch.size > batch.frames->length() - batch.start) {
      return raise(thread, Throwable::kIllegalArgumentException, "not enough space in buffers");
    }
    const bool is_first = frames_.empty();
    if (!has_all_frames_) read_frames(thread, is_first ? next_ + batch.size : SIZE_MAX);
    if (is_first) TRY(check_callee(thread));
    int32_t end = batch.start;
    while (end < batch.start + batch.size && next_ < frames_.size())
      store(batch.frames.get(), end++, frames_[next_++]);
    return end;
  }

 private:
  bool shows(const Method& method) const {
    if (!method.is_hidden) return true;
    return (mode_ & kShowsHiddenFrames) != 0 && method.handle_intrinsic == HandleIntrinsic::kNone;
  }

  void read_frames(Thread& thread, size_t limit) {
    // The frames of this walk lie beyond its own callStackWalk, and those of any walks within it.
    size_t calls_to_pass = 1;
    for (const Walk* walk = innermost; walk != this; walk = walk->outer_) ++calls_to_pass;
    frames_.clear();
    for_each_java_frame(thread, [&](const JavaFrame& frame) {
      const Method& method = *frame.method;
      if (calls_to_pass != 0) {
        if (method.flags.is_native() && method.name.view() == "callStackWalk" &&
            belongs_to_walker(*method.holder)) {
          --calls_to_pass;
        }
      } else if (shows(method) && !(frames_.empty() && belongs_to_walker(*method.holder))) {
        frames_.push_back(frame);
      }
      return frames_.size() < limit;
    });
    has_all_frames_ = frames_.size() < limit;
  }

  Result<void> check_callee(Thread& thread) const {
    if ((mode_ & kFindsCaller) == 0 || frames_.empty()) return {};
    const Method& callee = *frames_[0].method;
    if (!callee.info->vm_annotations.has(VmAnnotation::kCallerSensitive)) return {};
    return raisef(thread, Throwable::kUnsupportedOperationException,
                  "StackWalker::getCallerClass called from @CallerSensitive '{}' method",
                  describe_method(callee));
  }

  void store(Ref<ObjectArray> buffer, int32_t index, const JavaFrame& frame) const {
    if ((mode_ & kClassesOnly) != 0) return buffer->store(index, frame.method->holder->mirror());
    const Ref<Object> info = buffer->at(index);
    fill_member_name(member_name_field.get(info), *frame.method);
    bci_field.set(info, raw(frame.bci));
  }

  static inline constinit thread_local Walk* innermost = nullptr;

  int64_t mode_;
  size_t next_;
  Walk* outer_;
  std::vector<JavaFrame> frames_;
  bool has_all_frames_ = false;
};

}  // namespace

Result<Ref<Object>> call_stack_walk(Thread& thread, Handle<Object> walker, int32_t skipped,
                                    FrameBatch batch) {
  Walk walk(batch.mode, skipped);
  const int32_t end = TRY(walk.fill(thread, batch));
  return TRY(do_stack_walk.call(thread, {walker, walk.anchor(), skipped, batch.size, batch.start, end}))
      .as_ref();
}

Result<int32_t> continue_stack_walk(Thread& thread, int64_t anchor, FrameBatch batch) {
  Walk* walk = Walk::find(anchor);
  if (walk == nullptr) return raise(thread, Throwable::kInternalError, "doStackWalk: corrupted buffers");
  return walk->fill(thread, batch);
}

Result<void> describe_walked_frame(Thread& thread, Handle<Object> element, Handle<Object> frame_info) {
  Method* method = method_of_member_name(member_name_field.get(frame_info.get()));
  return describe_frame(thread, element, *method, static_cast<Bci>(bci_field.get(frame_info.get())));
}

}  // namespace cortado
