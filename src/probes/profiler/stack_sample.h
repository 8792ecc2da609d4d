// The current thread's Java stack at any instant, not only at a safepoint.
//
// Threads: async-signal-safe. What a frame names cannot be freed while the frame exists, and every address
//          is checked before it is read, since a foreign signal handler can leave the anchor stale.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "probes/profiler/call_tree.h"
#include "support/activity.h"

namespace cortado {

class Thread;

struct InterruptedRegisters {
  uintptr_t pc;
  uintptr_t sp;
  uintptr_t rax;
  uintptr_t rbx;
};

class StackSample {
 public:
  static constexpr uint32_t kMostFrames = 512;

  // Its innermost step is the activity. `thread` is null for one of the collector's.
  void take_interrupted(const Thread* thread, const InterruptedRegisters& registers, uint32_t most_frames);
  // From C++. Its innermost step is `leaf`.
  void take_here(const Thread& thread, const Step& leaf, uint32_t most_frames);

  // The innermost comes first.
  std::span<const Step> steps() const { return std::span(steps_).first(size_); }
  // The machine code or interpreted instruction that was running, unless that was the VM's.
  const std::optional<Step>& instruction() const { return instruction_; }

 private:
  class Walk;

  std::array<Step, kMostFrames + 2> steps_;
  uint32_t size_ = 0;
  std::optional<Step> instruction_;
};

}  // namespace cortado
