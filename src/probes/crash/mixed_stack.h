// The native and Java frames of the thread that has crashed, the innermost first.
//
// Native frames come from the unwind tables, and Java frames from the runtime's own walk. Without the
// profiler's frame shapes, the walk takes machine code to have a complete frame where it was stopped.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "probes/crash/crash.h"

namespace cortado {

struct Method;

struct MixedFrame {
  enum class Kind : uint8_t { kNative, kStub, kOmitted, kNativeMethod, kInterpreted, kCompiled, kInlined };

  Kind kind = Kind::kNative;
  uintptr_t pc = 0;  // In the instruction that was running. For kOmitted, how many frames are.
  const Method* method = nullptr;
  std::optional<uint32_t> index{};  // In the method's slot code.
};

class MixedStack {
 public:
  // In the signal's handler. It trusts the stack, so it may fault; the frames found until then are kept.
  void walk(const Crash& crash);

  std::span<const MixedFrame> frames() const { return std::span(frames_).first(size_); }
  // Whether the walk came to the thread's first frame.
  bool is_complete() const { return is_complete_; }

 private:
  class Walk;

  std::array<MixedFrame, 200> frames_{};
  size_t size_ = 0;
  bool is_complete_ = false;
};

// Whether the address is in the code cache.
bool is_machine_code(uintptr_t pc);

}  // namespace cortado
